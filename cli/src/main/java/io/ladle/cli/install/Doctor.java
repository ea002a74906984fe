package io.ladle.cli.install;

import io.ladle.engine.LadleException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Checks an Oozie server, its sharelib and then a launcher. */
public final class Doctor {
  private static final String INSTALL = " Run ladle install-oozie, and follow its steps.";

  private final OozieServer server;
  private final Configuration configuration;
  private final Findings findings;

  public Doctor(OozieServer server, Configuration configuration, Findings findings) {
    this.server = server;
    this.configuration = configuration;
    this.findings = findings;
  }

  public void examine(Probe probe) {
    if (!findings.check("Oozie", this::status)) {
      findings.skip("Needs Oozie.", "<ladle>", "schema", "<sqoop>", "sharelib", Probe.SUBJECT);
      return;
    }
    boolean ready = findings.check("<ladle>", this::executor);
    ready &= findings.check("schema", this::schema);
    findings.check("<sqoop>", this::sqoopNodes);
    ready &= findings.check("sharelib", this::sharelib);
    if (ready) {
      probe.run(server, findings);
    } else {
      findings.skip("Needs the node and the sharelib.", Probe.SUBJECT);
    }
  }

  private String status() {
    String mode = server.mode();
    if (!mode.equals("NORMAL")) {
      throw LadleException.usage(
          server + " is in " + mode + ", and starts no job. Run oozie admin -systemmode NORMAL.");
    }
    return "Version " + server.version() + " runs at " + server + ".";
  }

  /** A server that could not load one of these classes would not have started. */
  private String executor() {
    if (!server.site().executors().contains(OozieSite.LADLE_EXECUTOR)) {
      throw LadleException.usage(
          OozieSite.EXECUTORS_PROPERTY + " lacks " + OozieSite.LADLE_EXECUTOR + "." + INSTALL);
    }
    return "The executor is registered.";
  }

  private String schema() {
    try {
      server.validate(ProbeWorkflow.smallest());
      return "Oozie accepts the node.";
    } catch (LadleException e) {
      if (!String.valueOf(e.getMessage()).contains("E0701")) {
        throw e;
      }
      throw LadleException.usage(
          OozieSite.SCHEMAS_PROPERTY + " lacks " + OozieSite.SCHEMAS + "." + INSTALL);
    }
  }

  private String sqoopNodes() {
    // Oozie does not tell an executor's type, so the name has to.
    Optional<String> last =
        server.site().executors().stream()
            .filter(name -> StringUtils.containsIgnoreCase(name, "sqoop"))
            .reduce((earlier, later) -> later);
    if (last.filter(OozieSite.SQOOP_EXECUTOR::equals).isPresent()) {
      return "Ladle runs these nodes.";
    }
    String takeOver =
        " For Ladle to run them, end "
            + OozieSite.EXECUTORS_PROPERTY
            + " with "
            + OozieSite.SQOOP_EXECUTOR
            + ".";
    if (!last.isPresent() && server.sharelib("sqoop").isEmpty()) {
      throw LadleException.usage(
          "Oozie's own action has these nodes, and there is no sqoop sharelib." + takeOver);
    }
    return last.orElse("Oozie's own action") + " runs these nodes." + takeOver;
  }

  private String sharelib() {
    List<Path> files = server.sharelib(Release.SHARELIB);
    Path main =
        files.stream()
            .filter(file -> file.getName().equals(Release.MAIN_JAR))
            .findFirst()
            .orElseThrow(
                () ->
                    LadleException.usage(
                        "Oozie lists no sharelib ladle with "
                            + Release.MAIN_JAR
                            + ". Run ladle install-oozie."));
    try {
      Optional<String> obstacle = Access.obstacle(files, configuration);
      if (obstacle.isPresent()) {
        throw LadleException.usage(obstacle.get());
      }
      String version =
          LibraryFile.at(main, configuration)
              .get(0)
              .entry(Release.VERSION_ENTRY)
              .orElse("no version")
              .trim();
      if (!version.equals(Release.version())) {
        throw LadleException.usage(
            String.format(
                "%s has %s, and this is Ladle %s.%s", main, version, Release.version(), INSTALL));
      }
      return String.format(
          "Ladle %s is in %s, with %d files.", version, main.getParent(), files.size());
    } catch (FileNotFoundException e) {
      throw LadleException.usage(
          "Oozie lists a file that is gone ("
              + LadleException.firstLine(e)
              + "). Run ladle install-oozie.");
    } catch (IOException e) {
      throw LadleException.of("Cannot read " + main.getParent(), e);
    }
  }
}
