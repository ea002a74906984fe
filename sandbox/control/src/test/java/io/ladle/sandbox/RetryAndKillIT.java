package io.ladle.sandbox;

import static io.ladle.sandbox.Workflows.LOGIN;
import static io.ladle.sandbox.Workflows.LOGIN_FLAGS;
import static io.ladle.sandbox.Workflows.node;
import static io.ladle.sandbox.Workflows.oneStep;
import static io.ladle.sandbox.Workflows.sqoopNode;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/** What Oozie's retries, reruns and kills leave in the database and in HDFS. */
@ExtendWith(Cluster.Shared.class)
class RetryAndKillIT {
  /** Oozie then fails every attempt after its work is done, and retries it. */
  private static final String FAILS_AFTERWARDS =
      """
      <configuration><property>
        <name>oozie.action.max.output.data</name><value>1</value>
      </property></configuration>""";

  private final Cluster cluster;

  RetryAndKillIT(Cluster cluster) {
    this.cluster = cluster;
  }

  @Test
  void aRetryAfterTheCommitNeitherExportsNorAppendsAgain() throws Exception {
    Path appended = cluster.newDirectory();
    List<Job> jobs = new ArrayList<>();
    for (String step :
        List.of(
            sqoopNode("0.2", FAILS_AFTERWARDS + exportInto("retried")),
            Workflows.ladleNode(
                    "import",
                    LOGIN
                        + "<table>products</table><columns>sku</columns><append/><target-dir>"
                        + appended
                        + "</target-dir>")
                .replace("<import>", FAILS_AFTERWARDS + "<import>"))) {
      String workflow =
          oneStep(step).replace("<action ", "<action retry-max='1' retry-interval='0' ");
      jobs.add(cluster.submit(Map.of("workflow.xml", workflow), Map.of()));
    }
    for (Job job : jobs) {
      WorkflowAction step = node(cluster.await(job), "step");
      assertThat(step.getUserRetryCount()).isOne();
      assertThat(cluster.log(step)).contains("earlier attempt");
    }
    assertThat(cluster.database().rows("SELECT * FROM retried")).containsExactly("1", "2");
    assertThat(cluster.text(appended)).isEqualTo("L-1\nP-2\nW-3\n");
  }

  @Test
  void aRerunOfASubWorkflowDoesNotExportAgainUnderEitherExecutor() throws Exception {
    Map<String, String> files = new HashMap<>();
    files.put("ours/workflow.xml", oneStep(sqoopNode("0.4", exportInto("by_ours"))));
    files.put("stock/workflow.xml", oneStep(sqoopNode("0.4", exportInto("by_stock"))));
    files.put("stock/config-default.xml", Docs.snippet("sqoop-nodes.md", "<configuration>"));
    String child =
        """
        <sub-workflow><app-path>${wf:appPath()}/%s</app-path><propagate-configuration/>
          <configuration><property><name>ladle.sqoop-action</name><value>%s</value></property></configuration>
        </sub-workflow>""";
    files.put(
        "workflow.xml",
        Workflows.inTurn(
            List.of(child.formatted("ours", "ladle"), child.formatted("stock", "stock"))));

    WorkflowJob first = cluster.awaitSuccess(cluster.submit(files, Map.of()));
    WorkflowJob again = cluster.rerun(first, ":start:");

    assertThat(again.getStatus()).isEqualTo(WorkflowJob.Status.SUCCEEDED);
    for (String name : List.of("n0", "n1")) {
      String workflow = node(again, name).getExternalId();
      assertThat(workflow).isNotEqualTo(node(first, name).getExternalId());
      assertThat(cluster.log(node(cluster.sandbox().oozie().getJobInfo(workflow), "step")))
          .contains("earlier attempt");
    }
    assertThat(cluster.database().rows("SELECT * FROM by_ours UNION ALL SELECT * FROM by_stock"))
        .containsExactly("1", "2", "1", "2");
  }

  @Test
  void yarnNeverStartsAnEvalTwice() throws Exception {
    String elements =
        """
        <configuration>
          <property><name>mapreduce.map.maxattempts</name><value>2</value></property>
          <property><name>oozie.launcher.javaopts</name><value>-XX:+NoSuchFlag</value></property>
        </configuration>
        <command>sqoop eval</command>""";
    WorkflowAction step =
        node(
            cluster.run(Map.of("workflow.xml", oneStep(sqoopNode("0.2", elements))), Map.of()),
            "step");
    assertThat(step.getErrorCode()).isEqualTo("LADLE_NO_RETRY");
    assertThat(cluster.log(step, "stderr")).containsOnlyOnce("NoSuchFlag");
  }

  private String exportInto(String table) throws Exception {
    Path input = cluster.newDirectory();
    cluster.write(new Path(input, "part-m-00000"), "1\n2\n");
    cluster.database().execute("CREATE TABLE " + table + " (id INT)");
    return "<command>export %s --table %s --export-dir %s</command>"
        .formatted(LOGIN_FLAGS, table, input);
  }

  /** The statement would run for hours, and never looks at its socket. */
  @Test
  @Timeout(120)
  void killingTheWorkflowEndsItsStatement() throws Exception {
    Path parent = cluster.newDirectory();
    String command =
        "<command>import %s --table customers --where BENCHMARK(100000000000,SHA2(id,512))=0 --target-dir %s/out</command>"
            .formatted(LOGIN_FLAGS, parent);
    Job job = cluster.submit(Map.of("workflow.xml", oneStep(sqoopNode("0.2", command))), Map.of());
    String busy =
        "SELECT ID FROM information_schema.PROCESSLIST WHERE ID <> CONNECTION_ID() AND INFO LIKE '%BENCHMARK%' AND TIME > 0";
    try {
      while (cluster.database().rows(busy).isEmpty()) {
        Thread.sleep(100);
      }
      cluster.sandbox().oozie().kill(job.id());
      while (!cluster.database().rows(busy).isEmpty()) {
        Thread.sleep(100);
      }
    } finally {
      for (String id : cluster.database().rows(busy)) {
        cluster.database().execute("KILL " + id);
      }
    }
    assertThat(cluster.await(job).getStatus()).isEqualTo(WorkflowJob.Status.KILLED);
    assertThat(cluster.names(parent)).doesNotContain("out");
  }
}
