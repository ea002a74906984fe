package io.ladle.sandbox;

import static io.ladle.sandbox.Workflows.node;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The round-trip example, as it stands, on MySQL. {@link UpAndDownIT} runs it on H2. */
@ExtendWith(Cluster.Shared.class)
class RoundTripIT {
  private static final Path ORDERS = new Path("orders");

  private static WorkflowJob job;
  private static List<String> newApplications;

  @BeforeAll
  static void runTheExample(Cluster cluster) throws Exception {
    List<String> before = cluster.applications();
    job = runExample(cluster);
    newApplications = new ArrayList<>(cluster.applications());
    newApplications.removeAll(before);
  }

  private static WorkflowJob runExample(Cluster cluster, String... properties) throws Exception {
    List<String> arguments = new ArrayList<>(List.of("run", "workflow-examples/round-trip"));
    arguments.addAll(List.of(properties));
    String out = cluster.workspace().sandbox(arguments.toArray(String[]::new)).succeeds().out();
    assertThat(out).matches("\\S+-W SUCCEEDED\n");
    return cluster.sandbox().oozie().getJobInfo(out.substring(0, out.indexOf(' ')));
  }

  @Test
  void theExportedTableEqualsTheSource(Cluster cluster) throws Exception {
    assertThat(cluster.database().rows("SELECT * FROM orders_copy ORDER BY id"))
        .hasSize(8)
        .isEqualTo(cluster.database().rows("SELECT * FROM orders ORDER BY id"));
  }

  @Test
  void hdfsHoldsTheAwkwardValuesWithoutAmbiguity(Cluster cluster) throws Exception {
    assertThat(cluster.names(ORDERS))
        .contains("_SUCCESS")
        .allMatch(n -> n.matches("_SUCCESS|part-m-\\d{5}"));
    assertThat(cluster.text(ORDERS))
        .contains(
            "2,\"Salt, Pepper & Co\",\"a comma, or two, inside\",1250.5000,2024-02-29,",
            ",0.0001,2024-03-10,2024-03-10 02:30:00.123456\n",
            "4,Dock 4,\"first line\nsecond line\",-42.1000,",
            "5,No Details,null,null,null,null\n",
            "6,Spelled Out,\"null\",",
            "7,Left Empty,,7.0000,",
            "8,Café Größe,味噌汁 🍲,9999999999999999.9999,9999-12-31,");
  }

  @Test
  void eachStepIsOneLauncherAndNoOtherJob() {
    assertThat(newApplications)
        .containsExactlyInAnyOrder(
            node(job, "import").getExternalId() + " Oozie Launcher",
            node(job, "export").getExternalId() + " Oozie Launcher");
  }

  @Test
  void bothStepsReportWhatTheyMoved(Cluster cluster) throws Exception {
    assertThat(NodeReport.data(node(job, "import")))
        .containsEntry("rows", "8")
        .containsEntry("path", cluster.hdfs().makeQualified(ORDERS).toString())
        .containsEntry("bytes", "" + cluster.hdfs().getContentSummary(ORDERS).getLength());
    assertThat(NodeReport.data(node(job, "export"))).containsEntry("rows", "8");
  }

  @Test
  void thePasswordIsInNoLogAndNowhereInOozie(Cluster cluster) throws Exception {
    String password = cluster.database().password();
    assertThat(cluster.log(node(job, "import")))
        .contains("Retrieved 8 records.")
        .doesNotContain(password);
    assertThat(cluster.log(node(job, "export")))
        .contains("Exported 8 records.")
        .doesNotContain(password);
    assertThat(cluster.sandbox().oozie().getJobLog(job.getId()))
        .contains("@export")
        .doesNotContain(password);
    assertThat(job.getConf() + node(job, "import").getConf())
        .contains(".db-password")
        .doesNotContain(password);
  }

  @Test
  void theDecisionSkipsTheExportOfAnEmptyTable(Cluster cluster) throws Exception {
    cluster.database().execute("CREATE TABLE no_orders LIKE orders");

    WorkflowJob empty =
        runExample(cluster, "-DsourceTable=no_orders", "-DtargetDir=" + cluster.newDirectory());

    assertThat(NodeReport.data(node(empty, "import"))).containsEntry("rows", "0");
    assertThat(empty.getActions())
        .extracting(WorkflowAction::getName)
        .contains("any-rows")
        .doesNotContain("export");
  }
}
