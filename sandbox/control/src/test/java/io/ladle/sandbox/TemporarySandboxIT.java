package io.ladle.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** The commands that start a sandbox for themselves leave nothing behind, however they end. */
class TemporarySandboxIT {
  static final String ENDLESS =
      "<shell xmlns='uri:oozie:shell-action:1.0'><exec>sleep</exec><argument>infinity</argument></shell>";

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
  void controlCWhileALauncherRunsKeepsOnlyTheLogOfAFailedNode() throws Exception {
    String misspelt = Workflows.ladleNode("import", Workflows.LOGIN + "<table>odrers</table>");
    Command run =
        run(Workflows.inTurn(List.of(misspelt, ENDLESS)).replaceFirst("to='fail'", "to='n1'"));
    awaitEndlessNode(run);

    run.pressControlC();

    run.endsWith(130);
    workspace.assertNothingIsLeft();
    assertThat(run.err()).containsSubsequence("Starting", "n0: ERROR JA018", "odrers", "Log: ");
    String line =
        run.err().lines().filter(text -> text.startsWith("Log: ")).findFirst().orElseThrow();
    assertThat(Workspace.launcherOutput(Path.of(line.substring("Log: ".length()))))
        .contains("odrers");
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
  void serversAndContainersEndWhenARunIsKilledOutright() throws Exception {
    Command run = run(Workflows.oneStep(ENDLESS));
    List<ProcessHandle> started = awaitEndlessNode(run);

    run.process().destroyForcibly();

    Workspace.awaitEnd(started);
    assertThat(workspace.processes()).isEmpty();
  }

  /** Leaves Hive out, which is slow to start and which the other tests stop in the same way. */
  private Command run(String workflow) throws IOException {
    String folder = workspace.folder(Map.of("workflow.xml", workflow)).toString();
    return workspace.sandbox(
        "run", folder, "--mysql", "--no-hive", "-Doozie.use.system.libpath=true");
  }

  /** Returns everything that the command has started by the time its node sleeps. */
  private List<ProcessHandle> awaitEndlessNode(Command run) throws Exception {
    while (run.process()
        .descendants()
        .noneMatch(process -> process.info().commandLine().orElse("").endsWith("sleep infinity"))) {
      assertThat(run.process().isAlive()).as("alive, after:%n%s", run.err()).isTrue();
      Thread.sleep(100);
    }
    assertThat(workspace.runs("LauncherAM") && workspace.runs("mysqld")).isTrue();
    return run.process().descendants().toList();
  }
}
