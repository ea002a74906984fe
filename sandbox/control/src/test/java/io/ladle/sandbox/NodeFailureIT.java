package io.ladle.sandbox;

import static io.ladle.sandbox.Workflows.LOGIN;
import static io.ladle.sandbox.Workflows.importing;
import static io.ladle.sandbox.Workflows.node;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.Machine;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What {@code wf:errorMessage} tells the person whose workflow failed. */
@ExtendWith(Cluster.Shared.class)
class NodeFailureIT {
  private static final String WRONG_PASSWORD = "wrong-c4f1d2e7";
  private static final String ORDERS = LOGIN + "<table>orders</table>";

  private final Cluster cluster;

  NodeFailureIT(Cluster cluster) {
    this.cluster = cluster;
  }

  @Test
  void wrongPassword() throws Exception {
    Path file = new Path(cluster.newDirectory(), "password");
    cluster.write(file, WRONG_PASSWORD);

    assertThat(failure(ORDERS, Map.of("passwordFile", file.toString())))
        .contains("Access denied", "etl", "Check <username> and the password");
  }

  @Test
  void missingTable() throws Exception {
    assertThat(failure(LOGIN + "<table>odrers</table>", Map.of()))
        .contains("odrers", "Check <table>");
  }

  @Test
  void missingDriver() throws Exception {
    String url = "jdbc:db2://127.0.0.1:" + Machine.freePort() + "/shop";

    assertThat(failure(ORDERS, Map.of("jdbcUrl", url))).contains("driver", "db2", "sharelib");
  }

  @Test
  void theRemedySurvivesAVeryLongMessageFromTheDatabase() throws Exception {
    Path input = cluster.newDirectory();
    cluster.write(new Path(input, "part-m-00000"), "a note\n");
    // MySQL shortens its own messages; H2, here inside the launcher, does not.
    String refusing =
        "jdbc:h2:mem:strict;INIT=CREATE TABLE IF NOT EXISTS notes (note VARCHAR, audit INT DEFAULT"
            + " SIGNAL('23513', 'Against the rules' || REPEAT(' ünd so on', 300)))";
    String elements =
        "<table>notes</table><columns>note</columns><export-dir>" + input + "</export-dir>";

    assertThat(message(Workflows.ladle("export", LOGIN + elements), Map.of("jdbcUrl", refusing)))
        .startsWith("Table notes refuses line 1")
        .contains("Against the rules ünd so on", "...")
        .endsWith("Correct the value, or give the column a type that holds it.");
  }

  @Test
  void missingSharelib() throws Exception {
    assertThat(failure(ORDERS, Map.of("oozie.use.system.libpath", "false")))
        .contains("sharelib", "oozie.use.system.libpath=true");
  }

  @Test
  void aLauncherThatDiesHasAMessageAndMayBeRetried() throws Exception {
    String workflow =
        importing(ORDERS)
            .replace(
                "<import>", "<launcher><java-opts>-XX:+NoSuchFlag</java-opts></launcher><import>");

    WorkflowJob job = cluster.run(Map.of("workflow.xml", workflow), Map.of());

    assertThat(node(job, "step").getErrorCode()).isEqualTo("JA019");
    assertThat(node(job, "fail").getErrorMessage()).contains("launcher died", "application_");
  }

  @Test
  void aMistypedElementIsRefusedAtSubmission() throws Exception {
    List<String> before = cluster.applications();
    var folder =
        cluster
            .workspace()
            .folder(Map.of("workflow.xml", importing(LOGIN + "<tabel>orders</tabel>")));

    Command run = cluster.workspace().sandbox("run", folder.toString()).endsWith(1);

    assertThat(run.err())
        .startsWith("Oozie refused the job: E0701")
        .contains("tabel")
        .hasLineCount(1);
    assertThat(run.out()).isEmpty();
    assertThat(cluster.applications()).containsExactlyInAnyOrderElementsOf(before);
  }

  /** Runs an import that must fail and leave nothing in HDFS, and returns its message. */
  private String failure(String elements, Map<String, String> properties) throws Exception {
    Path parent = cluster.newDirectory();

    String message =
        message(
            importing(elements + "<target-dir>" + parent + "/new/out</target-dir>"), properties);

    assertThat(cluster.names(parent)).isEmpty();
    return message;
  }

  /** Runs a workflow whose step must fail, and returns the message that the next node read. */
  private String message(String workflow, Map<String, String> properties) throws Exception {
    WorkflowJob job = cluster.run(Map.of("workflow.xml", workflow), properties);

    assertThat(job.getStatus()).isEqualTo(WorkflowJob.Status.KILLED);
    WorkflowAction step = node(job, "step");
    String message = node(job, "fail").getErrorMessage();
    assertThat(step.getErrorCode()).isEqualTo("JA018");
    assertThat(message).hasSizeLessThanOrEqualTo(500).doesNotContain("Exception", "\tat ");
    assertThat(message + cluster.log(step))
        .doesNotContain(cluster.database().password(), WRONG_PASSWORD);
    return message;
  }
}
