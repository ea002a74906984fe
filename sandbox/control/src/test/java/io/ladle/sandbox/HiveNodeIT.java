package io.ladle.sandbox;

import static io.ladle.sandbox.Workflows.LOGIN;
import static io.ladle.sandbox.Workflows.node;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.TestDatabase;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.WorkflowJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Nodes that work on Hive tables in HDFS. {@link TemporarySandboxIT} runs the example. */
@ExtendWith(Cluster.Shared.class)
class HiveNodeIT {
  private static final String CREDENTIAL =
      """
      </global>
      <credentials>
        <credential name="hive" type="hive2">
          <property><name>hive2.jdbc.url</name><value>${hiveUrl}</value></property>
        </credential>
      </credentials>
      """;

  @Test
  void aPartitionReachesTheNextNodeAndARerunDoesNotAppendItTwice(Cluster cluster) throws Exception {
    cluster.database().execute("CREATE TABLE from_hive LIKE orders");
    String workflow =
        Workflows.inTurn(
                List.of(
                    Workflows.ladleNode(
                        "import",
                        LOGIN
                            + """
                <table>orders</table><hive-import/><hive-table>daily</hive-table><create-hive-table/><as-parquetfile/>
                <hive-partition-key>day</hive-partition-key><hive-partition-value>2024/01</hive-partition-value>
                """),
                    Workflows.ladleNode(
                        "export",
                        LOGIN
                            + """
                <table>from_hive</table>
                <hive-table>${wf:actionData('n0')['hiveTable']}</hive-table>
                <hive-partition>${wf:actionData('n0')['hivePartition']}</hive-partition>
                """)))
            .replace("<action name", "<action cred='hive' name")
            .replace("</global>", CREDENTIAL);

    WorkflowJob job = cluster.run(Map.of("workflow.xml", workflow), Map.of());

    assertThat(job.getStatus())
        .as("%s", job.getActions().stream().map(n -> n.getErrorMessage()).toList())
        .isEqualTo(WorkflowJob.Status.SUCCEEDED);
    Path partition =
        cluster.hdfs().makeQualified(new Path(Sandbox.WAREHOUSE, "daily/day=2024%2F01"));
    assertThat(NodeReport.data(node(job, "n0")))
        .containsEntry("hiveTable", "default.daily")
        .containsEntry("hivePartition", "day=2024%2F01")
        .containsEntry("path", partition.toString());
    assertThat(cluster.database().rows("SELECT * FROM from_hive"))
        .isEqualTo(cluster.database().rows("SELECT * FROM orders"));

    WorkflowJob again = cluster.rerun(job, "n1");

    assertThat(again.getStatus()).isEqualTo(WorkflowJob.Status.SUCCEEDED);
    assertThat(cluster.log(node(again, "n0"))).contains("earlier attempt");
    try (TestDatabase hive = cluster.hive()) {
      assertThat(hive.rows("SELECT id FROM daily")).hasSize(8);
    }
    assertThat(cluster.names(partition)).containsExactly("_SUCCESS", "part-m-00000.snappy.parquet");
  }
}
