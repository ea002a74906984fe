package io.ladle.cli.scan;

import io.ladle.engine.LadleException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** A {@code <sqoop>} node. */
final class NodeStep implements SqoopStep {
  private final Workflow workflow;
  private final Xml action;
  private final Xml sqoop;

  NodeStep(Workflow workflow, Xml action, Xml sqoop) {
    this.workflow = workflow;
    this.action = action;
    this.sqoop = sqoop;
  }

  @Override
  public String name() {
    return workflow.tree.nameOf(workflow.file) + ", node " + action.attribute("name");
  }

  @Override
  public boolean isNode() {
    return true;
  }

  /** In Oozie's order, from the weakest. */
  @Override
  public void configure(Configuration configuration) {
    Map<String, String> properties = new HashMap<>(workflow.job);
    properties.keySet().removeIf(name -> !name.startsWith("ladle."));
    properties.putAll(propertiesIn(shipped("hive-site.xml")));
    Stream.concat(
            workflow.definition.texts("global/job-xml").stream(), sqoop.texts("job-xml").stream())
        .forEach(path -> properties.putAll(propertiesIn(workflow.resolve(path))));
    properties.putAll(workflow.defaults);
    properties.putAll(workflow.definition.properties("global/configuration/property"));
    properties.putAll(sqoop.properties("configuration/property"));
    List<String> credentials = Arrays.asList(action.attribute("cred").split("\\s*,\\s*"));
    for (Xml credential : workflow.definition.all("credentials/credential")) {
      if (credentials.contains(credential.attribute("name"))) {
        properties.putAll(credential.properties("property"));
      }
    }
    properties.putAll(propertiesIn(shipped("sqoop-site.xml")));
    properties.forEach((name, value) -> configuration.set(name, workflow.variables.fill(value)));
  }

  private Map<String, String> propertiesIn(Path file) {
    return workflow.tree.propertiesIn(file, "property");
  }

  @Override
  public Optional<String> jobProperty(String name) {
    return Optional.ofNullable(workflow.job.get(name)).map(workflow.variables::fill);
  }

  @Override
  public Optional<String> command() {
    return sqoop.texts("command").stream().findFirst().map(workflow.variables::fill);
  }

  @Override
  public List<String> arguments() {
    return sqoop.texts("arg").stream().map(workflow.variables::fill).collect(Collectors.toList());
  }

  /** Returns the node's files, by the names that they have in the launcher's folder. */
  private Map<String, Path> files() {
    Map<String, Path> files = new HashMap<>();
    for (String list : sqoop.texts("file")) {
      for (String entry : StringUtils.split(workflow.variables.fill(list), ',')) {
        Path file = workflow.resolve(StringUtils.substringBefore(entry.trim(), "#"));
        files.put(
            entry.contains("#") ? StringUtils.substringAfter(entry.trim(), "#") : file.getName(),
            file);
      }
    }
    return files;
  }

  private Path shipped(String name) {
    Path named = files().get(StringUtils.removeStart(name, "./"));
    if (named == null) {
      return workflow.resolve("lib/" + name);
    }
    // A copy of an application has beside it what its <file> names by the cluster's path.
    Path beside = workflow.resolve(named.getName());
    return !workflow.tree.exists(named) && workflow.tree.exists(beside) ? beside : named;
  }

  boolean ships(Path file) {
    return file.getParent().equals(workflow.resolve("lib"))
        || files().entrySet().stream()
            .anyMatch(
                entry ->
                    entry.getValue().getName().equals(file.getName())
                        && shipped(entry.getKey()).equals(file));
  }

  @Override
  public String shippedText(String name, String role) {
    if (name.startsWith("/")) {
      throw LadleException.of(
          "Cannot read the " + role + " " + name,
          new IOException("it is on the cluster's workers"));
    }
    Path file = shipped(name);
    if (file.equals(workflow.resolve("lib/" + name)) && !workflow.tree.exists(file)) {
      throw LadleException.of(
          "Cannot read the " + role + " " + name,
          new IOException("no <file> and no lib folder has it"));
    }
    return workflow.tree.text(file);
  }

  @Override
  public boolean isRetried() {
    return !workflow.variables.fill(action.attribute("retry-max")).matches("0*");
  }

  @Override
  public List<String> usesInWorkflow() {
    Matcher use =
        Pattern.compile(
                "\\w+:\\w+\\(\\s*['\"]"
                    + Pattern.quote(action.attribute("name"))
                    + "['\"]\\s*\\)(\\[[^]]*\\])*")
            .matcher(workflow.tree.text(workflow.file));
    List<String> uses = new ArrayList<>();
    while (use.find()) {
      uses.add(use.group());
    }
    return uses;
  }
}
