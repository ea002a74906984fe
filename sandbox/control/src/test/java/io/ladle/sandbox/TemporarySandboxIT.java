package io.ladle.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The commands that start a sandbox for themselves leave nothing behind, however they end. */
class TemporarySandboxIT {
  @AutoClose private final Workspace workspace = new Workspace();

  TemporarySandboxIT() throws IOException {}

  @Test
  void theDemoShowsWhatArrived() throws Exception {
    Command demo = workspace.sandbox("demo").succeeds();

    workspace.assertNothingIsLeft();
    assertThat(demo.err()).containsSubsequence("Oozie is up", "import: RUNNING", "export: OK");
    assertThat(demo.out())
        .containsSubsequence(
            "default.orders in Hive, at hdfs://",
            "4|Dock 4|first line\\nsecond line|",
            "orders_copy in jdbc:h2:",
            "4|Dock 4|first line\\nsecond line|",
            "8|Café Größe|味噌汁 🍲|",
            "All 8 rows of orders_copy equal those of orders.")
        .endsWith(" SUCCEEDED\n");
  }

  @Test
  void controlCWhileALauncherRuns() throws Exception {
    Command demo = workspace.sandbox("demo", "--mysql");
    workspace.awaitProcess("LauncherAM", demo);
    assertThat(workspace.runs("mysqld")).isTrue();

    demo.pressControlC();

    demo.endsWith(130);
    workspace.assertNothingIsLeft();
  }

  @Test
  void sigtermWhileTheServersStart() throws Exception {
    Command demo = workspace.sandbox("demo", "--mysql");
    workspace.awaitProcess("mysqld", demo);

    demo.process().destroy();

    demo.endsWith(143);
    workspace.assertNothingIsLeft();
  }

  @Test
  void controlCBeforeUpHasFinished() throws Exception {
    Command up = workspace.sandbox("up");
    workspace.awaitProcess("ServerHost", up);

    up.pressControlC();

    up.endsWith(130);
    workspace.assertNothingIsLeft();
  }

  @Test
  void serversAndContainersEndWhenTheDemoIsKilledOutright() throws Exception {
    Command demo = workspace.sandbox("demo", "--mysql");
    workspace.awaitProcess("LauncherAM", demo);
    var started = workspace.processes();

    demo.process().destroyForcibly();

    ServerHost.awaitEnd(started);
    assertThat(workspace.processes()).isEmpty();
  }

  @Test
  void aFailedRunKeepsItsLog() throws Exception {
    Path folder =
        workspace.folder(
            Map.of("workflow.xml", Workflows.importing(Workflows.LOGIN + "<table>odrers</table>")));

    Command run =
        workspace.sandbox("run", folder.toString(), "-Doozie.use.system.libpath=true").endsWith(1);

    workspace.assertNothingIsLeft();
    assertThat(run.out()).matches("\\S+-W KILLED\n");
    assertThat(run.err()).containsSubsequence("Starting", "step: ERROR JA018", "odrers", "Log: ");
    String line =
        run.err().lines().filter(text -> text.startsWith("Log: ")).findFirst().orElseThrow();
    try (Stream<Path> containers = Files.list(Path.of(line.substring("Log: ".length())))) {
      assertThat(containers.findFirst().orElseThrow().resolve("stdout"))
          .content()
          .contains("odrers");
    }
  }
}
