package io.ladle.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.WorkflowAction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What {@code --sqoop} adds to the sandbox. */
@ExtendWith(Cluster.Shared.class)
class SandboxMapReduceIT {
  @Test
  void sqoopsJobRunsOnYarnAndListensOnLoopbackAlone(Cluster cluster) throws Exception {
    Path target = new Path(cluster.newDirectory(), "products");
    String command =
        "<command>import %s --table products --columns sku,price --target-dir %s -m 1</command>"
            .formatted(Workflows.LOGIN_FLAGS, target);
    Job job =
        cluster.submit(
            Map.of("workflow.xml", Workflows.oneStep(Workflows.sqoopNode("1.0", command))),
            Map.of("ladle.sqoop-action", "stock"));

    assertThat(cluster.workspace().listenersDuring(job::await))
        .anyMatch(process -> process.contains("MRAppMaster"));

    WorkflowAction step = Workflows.node(cluster.awaitSuccess(job), "step");
    assertThat(cluster.text(target)).isEqualTo("L-1,12.50\nP-2,89.00\nW-3,null\n");
    // Oozie has these from the JobHistory server.
    assertThat(step.getStats()).contains("\"MAP_OUTPUT_RECORDS\":3");
  }
}
