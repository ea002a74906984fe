package io.ladle.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.OpenFiles;
import io.ladle.testkit.TestDatabase;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.oozie.client.WorkflowJob;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The life of one sandbox with H2 and JDK 8, from {@code up} to {@code down}. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class UpAndDownIT {
  @AutoClose private static Workspace workspace;
  private static Sandbox sandbox;

  @BeforeAll
  static void up() throws Exception {
    workspace = new Workspace();
    sandbox = workspace.up("--jdk8");
  }

  @Test
  void envLeadsToTheServers() throws Exception {
    List<String> values =
        workspace
            .shell("printenv HADOOP_CONF_DIR OOZIE_URL SANDBOX_JDBC_DRIVER LADLE_HIVE_URL")
            .succeeds()
            .out()
            .lines()
            .toList();

    assertThat(Path.of(values.get(0), "core-site.xml")).content().contains("hdfs://127.0.0.1:");
    assertThat(Path.of(values.get(2))).isRegularFile();
    try (TestDatabase hive = new Sandbox.Login(values.get(3), Sandbox.USER, "").connect()) {
      assertThat(hive.rows("SHOW DATABASES")).containsExactly("default");
    }
    try (InputStream sharelibs =
            URI.create(values.get(1) + "/v2/admin/list_sharelib").toURL().openStream();
        InputStream yarn = URI.create(sandbox.yarnUrl()).toURL().openStream()) {
      assertThat(sharelibs).asString(UTF_8).contains("\"ladle\"");
      assertThat(yarn).asString(UTF_8).contains("All Applications");
    }
  }

  @Test
  void theRoundTripIsExactOnJdk8AndNothingListensBeyondLoopback() throws Exception {
    Command run = workspace.sandbox("run", "workflow-examples/round-trip");
    Set<String> listeners = workspace.listenersDuring(run::succeeds);

    assertThat(run.out()).matches("\\S+-W SUCCEEDED\n");
    assertThat(run.err())
        .doesNotContain("Starting")
        .containsSubsequence("import: OK", "rows=8", "any-rows: chose export", "export: OK");
    try (TestDatabase database = sandbox.login().connect()) {
      assertThat(database.rows("SELECT * FROM orders_copy ORDER BY id"))
          .hasSize(8)
          .isEqualTo(database.rows("SELECT * FROM orders ORDER BY id"));
    }
    for (Server.Kind kind : Server.Kind.values()) {
      assertThat(listeners).anyMatch(command -> command.contains(kind.mainClass));
    }
    assertThat(sandbox.oozie().getJavaSystemProperties().get("java.version")).startsWith("1.8.");
    WorkflowJob job = sandbox.oozie().getJobInfo(run.out().split(" ")[0]);
    for (String node : List.of("import", "export")) {
      Path logs = sandbox.containerLogs().resolve(Workflows.node(job, node).getExternalId());
      assertThat(Workspace.launcherOutput(logs)).contains("\njava.version=1.8.");
    }
  }

  @Test
  void aRunThatDoesNotSucceedExitsWith1() throws Exception {
    String failing =
        """
        <workflow-app xmlns="uri:oozie:workflow:1.0" name="failing">
          <start to="fail"/><kill name="fail"><message>no rows</message></kill><end name="end"/>
        </workflow-app>
        """;
    Command run =
        workspace
            .sandbox("run", workspace.folder(Map.of("workflow.xml", failing)).toString())
            .endsWith(1);

    assertThat(run.out()).matches("\\S+-W KILLED\n");
    assertThat(run.err()).contains("fail: no rows");
  }

  @Test
  void theServersKeepTheirFilesInTheSandboxFolder() {
    assertThat(OpenFiles.of(workspace.processes()))
        .filteredOn(file -> file.startsWith("/") && !file.matches("/(dev|proc|sys)/.*"))
        .filteredOn(file -> !file.matches(".*(\\.jar|\\.class|/lib/modules)"))
        .isNotEmpty()
        .allSatisfy(file -> assertThat(file).startsWith(sandbox.home().toString()));
  }

  @Test
  void aSecondUpKeepsTheServers() throws Exception {
    assertThat(workspace.up("--jdk8")).isEqualTo(sandbox);
    assertThat(workspace.sandbox("up", "--mysql").endsWith(1).err())
        .isEqualTo("A sandbox with --jdk8 is up. Run bin/sandbox down first.\n");
    assertThat(
            workspace.sandbox("run", "workflow-examples/round-trip", "--sqoop").endsWith(1).err())
        .startsWith("A sandbox with --jdk8 is up.");
  }

  @Test
  void interruptingARunKillsItsJobAndKeepsTheSandbox() throws Exception {
    Command run =
        workspace.sandbox(
            "run",
            workspace
                .folder(Map.of("workflow.xml", Workflows.oneStep(TemporarySandboxIT.ENDLESS)))
                .toString());
    workspace.awaitProcess("LauncherAM", run);

    run.pressControlC();

    run.endsWith(130);
    assertThat(sandbox.oozie().getJobsInfo("name=one-step"))
        .extracting(WorkflowJob::getStatus)
        .containsExactly(WorkflowJob.Status.KILLED);
    assertThat(sandbox.isRunning()).isTrue();
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void downLeavesNothing() throws Exception {
    assertThat(workspace.sandbox("down").succeeds().err()).isEqualTo("The sandbox is down.\n");

    workspace.assertNothingIsLeft();
    assertThat(workspace.sandbox("down").succeeds().err()).isEqualTo("No sandbox is up.\n");
    assertThat(workspace.sandbox("env").endsWith(1).out()).isEmpty();
  }
}
