package io.ladle.sandbox;

import static io.ladle.sandbox.Workflows.node;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.WorkflowJob;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * A launcher has the cluster's own Hadoop jars beside Ladle's, and none of its native libraries.
 */
@ExtendWith(Cluster.Shared.class)
class EveryToolAndFormatIT {
  private static final List<String> FORMATS = List.of("parquet", "orc", "avrodata", "sequence");

  /** Order 7 is from the last second of 1969, which ORC cannot store and Ladle refuses. */
  private static final String STORABLE = "id != 7";

  @Test
  void oneWorkflowWritesEachFormatAndExportsThemAll(Cluster cluster) throws Exception {
    Path base = cluster.newDirectory();
    List<String> steps = new ArrayList<>();
    steps.add(
        step(
            "eval",
            "<query>CREATE TABLE from_formats AS SELECT * FROM orders WHERE 1 = 0</query>"));
    for (String format : FORMATS) {
      steps.add(
          step(
              "import",
              "<table>orders</table><where>"
                  + STORABLE
                  + "</where>"
                  + "<target-dir>%s/mixed</target-dir><append/><as-%sfile/><compression-codec>zstd</compression-codec>"
                      .formatted(base, format)));
    }
    steps.add(
        step(
            "export",
            "<table>from_formats</table><export-dir>${wf:actionData('n1')['path']}</export-dir>"));
    steps.add(
        step(
            "import-all-tables",
            "<warehouse-dir>" + base + "/all</warehouse-dir><num-mappers>${1 + 1}</num-mappers>"));

    steps.add(
        Workflows.ladleNode(
            "merge",
            "<new-data>%1$s/all/from_formats</new-data><onto>%1$s/all/orders</onto><target-dir>%1$s/merged</target-dir>"
                    .formatted(base)
                + "<merge-key>id</merge-key><columns>id,customer,note,total,due,placed</columns>"));

    WorkflowJob job = cluster.run(Map.of("workflow.xml", Workflows.inTurn(steps)), Map.of());

    assertThat(job.getStatus())
        .as(job.getActions().stream().map(a -> a.getErrorMessage()).toList().toString())
        .isEqualTo(WorkflowJob.Status.SUCCEEDED);
    assertThat(cluster.database().rows("SELECT * FROM from_formats ORDER BY id"))
        .isEqualTo(
            cluster
                .database()
                .rows("SELECT * FROM orders WHERE " + STORABLE + " ORDER BY id")
                .stream()
                .flatMap(row -> Collections.nCopies(FORMATS.size(), row).stream())
                .toList());
    assertThat(NodeReport.data(node(job, "n6")))
        .containsEntry("path", cluster.hdfs().makeQualified(new Path(base, "all")).toString());
    assertThat(cluster.names(new Path(base, "all"))).contains("orders", "from_formats");
    assertThat(NodeReport.data(node(job, "n7"))).containsEntry("rows", "8");
  }

  private static String step(String tool, String elements) {
    return Workflows.ladleNode(tool, Workflows.LOGIN + elements);
  }
}
