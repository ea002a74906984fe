package io.ladle.cli.scan;

import io.ladle.cli.LocalFiles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/** A workflow's definition, with the properties that the files around it would give its job. */
final class Workflow {
  final Tree tree;
  final Path file;
  final Xml definition;
  final Variables variables;

  /** Those that Oozie also puts into each node's configuration. */
  final Map<String, String> defaults;

  final Map<String, String> job = new HashMap<>();

  /** {@code given} override all others. */
  Workflow(Tree tree, Path file, Map<String, String> given) {
    this.tree = tree;
    this.file = file;
    definition = tree.xml(file);
    defaults = propertiesIn("config-default.xml", "property");
    job.putAll(definition.properties("parameters/property"));
    job.putAll(defaults);
    job.putAll(jobProperties(file.getParent()));
    job.putAll(given);
    Variables ofCoordinator = new Variables(job);
    propertiesIn("coordinator.xml", "action/workflow/configuration/property")
        .forEach(
            (name, value) -> job.put(name, given.getOrDefault(name, ofCoordinator.fill(value))));
    variables = new Variables(job);
  }

  private Map<String, String> propertiesIn(String name, String path) {
    return tree.propertiesIn(new Path(file.getParent(), name), path);
  }

  /** Takes the nearest job.properties, in the workflow's folder or above it in the tree. */
  private Map<String, String> jobProperties(Path folder) {
    Path candidate = new Path(folder, "job.properties");
    if (!tree.exists(candidate)) {
      return !folder.isRoot() && tree.holds(folder.getParent())
          ? jobProperties(folder.getParent())
          : Collections.emptyMap();
    }
    Map<String, String> properties =
        LocalFiles.properties(tree.text(candidate), tree.nameOf(candidate));
    properties.replaceAll((name, value) -> value.trim());
    return properties;
  }

  List<NodeStep> steps() {
    List<NodeStep> steps = new ArrayList<>();
    for (Xml action : definition.all("action")) {
      action.all("sqoop").forEach(sqoop -> steps.add(new NodeStep(this, action, sqoop)));
    }
    return steps;
  }

  Path resolve(String path) {
    return tree.resolve(file.getParent(), variables.fill(path));
  }
}
