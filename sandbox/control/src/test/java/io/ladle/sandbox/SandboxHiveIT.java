package io.ladle.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.TestDatabase;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.WorkflowJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Hive is part of the cluster: it works on HDFS as its client, and a workflow can name it. */
@ExtendWith(Cluster.Shared.class)
class SandboxHiveIT {
  @Test
  void loadsTheUsersFileIntoATransactionalTable(Cluster cluster) throws Exception {
    Path file = new Path(cluster.newDirectory(), "rows");
    cluster.write(file, "1\n2\n");

    try (TestDatabase hive = cluster.hive()) {
      hive.execute("CREATE TABLE loaded (id INT)");
      hive.execute("LOAD DATA INPATH '" + file + "' INTO TABLE loaded");
      hive.execute("CREATE MANAGED TABLE acid STORED AS ORC AS SELECT * FROM loaded");
      hive.execute("UPDATE acid SET id = 3 WHERE id = 2");

      assertThat(hive.rows("SELECT * FROM acid")).containsExactly("1", "3");
    }
    Path table = new Path(Sandbox.WAREHOUSE, "acid");
    assertThat(cluster.names(table)).anyMatch(name -> name.startsWith("delete_delta_"));
    assertThat(cluster.hdfs().getFileStatus(table).getOwner()).isEqualTo(Sandbox.USER);
  }

  @Test
  void aCredentialsUrlReachesTheLauncher(Cluster cluster) throws Exception {
    String workflow =
        Workflows.oneStep(
                "<shell xmlns='uri:oozie:shell-action:1.0'><exec>cat</exec><argument>action.xml</argument></shell>")
            .replace("<action name='step'", "<action name='step' cred='hive'")
            .replace(
                "</global>",
                """
                </global>
                <credentials>
                  <credential name="hive" type="hive2">
                    <property><name>hive2.jdbc.url</name><value>${hiveUrl}</value></property>
                  </credential>
                </credentials>
                """);

    WorkflowJob job = cluster.run(Map.of("workflow.xml", workflow), Map.of());

    assertThat(job.getStatus()).isEqualTo(WorkflowJob.Status.SUCCEEDED);
    assertThat(cluster.log(Workflows.node(job, "step")))
        .contains("<name>hive2.jdbc.url</name><value>" + cluster.sandbox().hiveUrl() + "</value>");
  }
}
