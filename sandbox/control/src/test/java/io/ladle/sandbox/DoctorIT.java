package io.ladle.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.cli.CommandFailure;
import io.ladle.cli.Surroundings;
import io.ladle.testkit.Machine;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.WorkflowJob;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What {@code ladle doctor} says about a cluster with a fault. InstallIT has the healthy one. */
@ExtendWith(Cluster.Shared.class)
class DoctorIT {
  private static final String WRONG_PASSWORD = "wrong-7be1a0c3";

  private final Cluster cluster;
  private final Sandbox sandbox;

  DoctorIT(Cluster cluster) {
    this.cluster = cluster;
    sandbox = cluster.sandbox();
  }

  @AfterEach
  void nothingIsLeft() throws Exception {
    assertThat(cluster.names(cluster.hdfs().getHomeDirectory()))
        .noneMatch(name -> name.contains("doctor"));
    assertThat(lastJob().getStatus()).isEqualTo(WorkflowJob.Status.KILLED);
  }

  @Test
  void wrongPasswordAndHiveDown() throws Exception {
    // Neither XML nor Oozie may take the name for their own.
    Path file = new Path(cluster.newDirectory(), "<a&b> ${c}");
    cluster.write(file, WRONG_PASSWORD);
    String lines =
        failingDoctor(
            "--connect=" + sandbox.login().url(),
            "--username=" + sandbox.login().user(),
            "--password-file=" + file,
            "--hive-url=jdbc:hive2://127.0.0.1:" + Machine.freePort() + "/default");
    assertThat(line(lines, "driver")).startsWith("ok");
    assertThat(line(lines, "database"))
        .startsWith("FAIL")
        .contains("Access denied", "Check --username");
    assertThat(line(lines, "Hive"))
        .startsWith("FAIL")
        .contains("Connection refused", "HiveServer2 is running");
    WorkflowJob job = sandbox.oozie().getJobInfo(lastJob().getId());
    assertThat(
            lines
                + job.getConf()
                + sandbox.oozie().getJobDefinition(job.getId())
                + cluster.log(Workflows.node(job, "doctor")))
        .doesNotContain(WRONG_PASSWORD);
  }

  @Test
  void deadDatabasePortAndAHiveThatWantsKerberos() throws Exception {
    String dead = "127.0.0.1:" + Machine.freePort();
    String lines =
        failingDoctor(
            "--connect=jdbc:mysql://" + dead + "/shop",
            "--hive-url=jdbc:hive2://" + dead + "/;principal=hive/_HOST@EXAMPLE.COM");
    assertThat(line(lines, "driver")).startsWith("ok");
    assertThat(line(lines, "database"))
        .startsWith("FAIL")
        .contains("reachable from every YARN node");
    assertThat(line(lines, "Hive")).startsWith("FAIL");
    assertThat(sandbox.oozie().getJobDefinition(lastJob().getId()))
        .contains(
            "cred='hive'", "<value>hive/_HOST@EXAMPLE.COM</value>", ";auth=delegationToken</arg>");
  }

  @Test
  void missingDriver() throws Exception {
    String lines = failingDoctor("--connect=jdbc:db2://127.0.0.1:" + Machine.freePort() + "/shop");
    assertThat(line(lines, "driver")).startsWith("FAIL").contains("db2", "install-oozie --drivers");
    assertThat(line(lines, "database")).startsWith("skip");
    assertThat(line(lines, "Hive")).startsWith("skip");
  }

  @Test
  void aLauncherThatHangsIsKilled() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String lines =
          failingDoctor(
              "--timeout=1", "--connect=jdbc:mysql://127.0.0.1:" + silent.getLocalPort() + "/shop");
      assertThat(line(lines, "launcher"))
          .startsWith("FAIL")
          .contains(lastJob().getId(), "killed after 1 s");
    }
  }

  private WorkflowJob lastJob() throws Exception {
    return sandbox.oozie().getJobsInfo("name=ladle-doctor", 1, 1).get(0);
  }

  /** Runs the doctor in this JVM, and returns what it printed. */
  private String failingDoctor(String... flags) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    List<String> words = new ArrayList<>(List.of("doctor", "--oozie-url", sandbox.oozieUrl()));
    for (String site : List.of("core", "hdfs", "yarn")) {
      words.add("-conf=" + sandbox.hadoopConf().resolve(site + "-site.xml"));
    }
    words.addAll(List.of(flags));
    Surroundings shell =
        Surroundings.shell(
            Map.of(),
            new PrintStream(out, true, UTF_8),
            new PrintStream(OutputStream.nullOutputStream()));
    try (var command = new io.ladle.cli.Command(new Configuration(), shell, false)) {
      assertThatThrownBy(() -> command.run(words))
          .isInstanceOf(CommandFailure.class)
          .hasMessageContaining("checks failed");
    }
    return out.toString(UTF_8);
  }

  private static String line(String lines, String subject) {
    return lines
        .lines()
        .filter(line -> line.split(" +")[1].equals(subject))
        .findFirst()
        .orElseThrow(() -> new AssertionError(lines));
  }
}
