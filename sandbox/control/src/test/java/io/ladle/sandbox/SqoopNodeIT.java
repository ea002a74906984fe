package io.ladle.sandbox;

import static io.ladle.sandbox.Workflows.node;
import static io.ladle.sandbox.Workflows.oneStep;
import static io.ladle.sandbox.Workflows.sqoopNode;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** {@code <sqoop>} nodes of every schema, as people write them. They run side by side. */
@ExtendWith(Cluster.Shared.class)
class SqoopNodeIT {
  private static final String STOCK = "ladle.sqoop-action";

  /** Ends a workflow in a kill node whose message has the step's counters. */
  private static final String COUNTERS =
      "${hadoop:counters('step')[RECORDS][MAP_IN]} ${hadoop:counters('step')[RECORDS][MAP_OUT]}"
          + " ${hadoop:counters('step')['org.apache.hadoop.mapreduce.TaskCounter'][MAP_OUT]}"
          + " ${hadoop:counters('step')['FileSystemCounters']['HDFS_BYTES_READ']}"
          + " ${hadoop:counters('step')['org.apache.hadoop.mapreduce.FileSystemCounter']['HDFS_BYTES_WRITTEN']}";

  private static Cluster cluster;
  private static Path base;
  private static String password;
  private static Job indented;
  private static Job failing;
  private static Job shellSplit;
  private static Job stock;
  private static Job withoutRestart;

  @BeforeAll
  static void submitAll(Cluster shared) throws Exception {
    cluster = shared;
    base = cluster.newDirectory();
    password = cluster.database().password();
    cluster.database().execute("CREATE TABLE sqooped (id INT, name VARCHAR(20))");
    cluster.write(new Path(base, "in/part-m-00000"), "1\tone\n2\tnull\n");
    String multiline =
        """
        <command>sqoop import
            --connect ${jdbcUrl} --username ${dbUser} --password ${password}
        --query "SELECT id, 'two  spaces' s, id = 1 FROM customers
                 WHERE id &lt; 3 AND \\$CONDITIONS"
            --enclosed-by ' --escaped-by \\
        \t--target-dir ${base}/indented -m 1 --verbose
        </command>""";
    indented = submit(forked(showingCounters(sqoopNode("0.2", multiline))), Map.of(), Map.of());
    failing =
        submit(
            oneStep(
                sqoopNode(
                    "0.3",
                    Stream.of(
                            "import --verbose --table odrers --connect ${jdbcUrl}?user=${dbUser}&amp;password=${password}"
                                .split(" "))
                        .map(word -> "<arg>" + word + "</arg>")
                        .collect(Collectors.joining()))),
            Map.of(),
            // As a workflow that brings its own Sqoop has them.
            Map.of(
                "oozie.use.system.libpath", "false", "oozie.action.sharelib.for.sqoop", "sqoop"));
    String quoted =
        """
        <configuration><property>
          <name>oozie.action.sqoop.shellsplitter</name><value>true</value>
        </property></configuration>
        <command>--options-file login.txt --table "sqooped" --export-dir ${base}/in
          --input-fields-terminated-by '\\t'</command>
        <file>options.txt#login.txt</file>""";
    shellSplit =
        submit(
            showingCounters(sqoopNode("0.4", quoted)),
            Map.of(
                "options.txt",
                String.join(
                    "\n",
                    "export",
                    "--connect",
                    cluster.database().url(),
                    "--username",
                    cluster.database().user(),
                    "--password",
                    password)),
            Map.of());
    stock =
        submit(
            oneStep(sqoopNode("1.0", "<command>version</command>")),
            Map.of(),
            Map.of(STOCK, "stock"));
    withoutRestart =
        submit(
            showingCounters(
                sqoopNode(
                    "1.0", multiline.replace("two  spaces", "one").replace("/indented", "/trial"))),
            Map.of("config-default.xml", Docs.snippet("sqoop-nodes.md", "<configuration>")),
            Map.of(STOCK, "stock"));
  }

  private static Job submit(String workflow, Map<String, String> files, Map<String, String> more)
      throws Exception {
    Map<String, String> all = new HashMap<>(files);
    all.put("workflow.xml", workflow);
    Map<String, String> properties = new HashMap<>(more);
    properties.put("base", base.toString());
    properties.put("password", password);
    properties.put("oozie.action.keep.action.dir", "true");
    return cluster.submit(all, properties);
  }

  private static String showingCounters(String step) {
    return oneStep(step)
        .replace("<ok to='end'/>", "<ok to='show'/>")
        .replace("<end ", "<kill name='show'><message>" + COUNTERS + "</message></kill><end ");
  }

  /** Oozie starts the nodes of a fork in another way. */
  private static String forked(String workflow) {
    return workflow
        .replace("<ok to='show'/>", "<ok to='join'/>")
        .replace(
            "<start to=\"step\"/>",
            """
            <start to="fork"/>
            <fork name="fork"><path start="step"/><path start="other"/></fork>
            <action name="other"><fs/><ok to="join"/><error to="fail"/></action>
            <join name="join" to="show"/>""");
  }

  private static String counters(WorkflowJob job) {
    assertThat(node(job, "step").getErrorMessage()).isNull();
    return node(job, "show").getErrorMessage();
  }

  @Test
  void anIndentedCommandWithAQuotedQueryWritesSqoopsBytesAndCountsThem() throws Exception {
    WorkflowJob job = cluster.await(indented);
    String text = "'1','two  spaces','1'\n'2','two  spaces','0'\n";
    assertThat(counters(job)).isEqualTo("2 2 2 0 " + text.length());
    assertThat(cluster.text(new Path(base, "indented"))).isEqualTo(text);
    assertThat(NodeReport.data(node(job, "step"))).containsEntry("rows", "2");
    assertThat(node(job, "step").getExternalChildIDs()).isNull();
    assertKeepsThePassword(job);
  }

  @Test
  void aFailureHasItsCauseEvenWithNoSharelibAskedFor() throws Exception {
    WorkflowJob job = cluster.await(failing);
    assertThat(node(job, "fail").getErrorMessage()).contains("odrers", "Check --table");
    assertThat(cluster.log(node(job, "step"), "stdout"))
        .containsSubsequence("odrers", "<<< Invocation of Sqoop command completed <<<");
    assertKeepsThePassword(job);
  }

  @Test
  void theShellSplitterAndAnOptionsFileServeAnExport() throws Exception {
    WorkflowJob job = cluster.await(shellSplit);
    assertThat(counters(job)).isEqualTo("2 2 2 13 0");
    assertThat(cluster.database().rows("SELECT * FROM sqooped"))
        .containsExactly("1|one", "2|<null>");
    assertKeepsThePassword(job);
  }

  @Test
  void aJobPropertySendsAWorkflowBackToSqoop() throws Exception {
    assertThat(cluster.log(node(cluster.awaitSuccess(stock), "step"), "stdout"))
        .contains("Sqoop 1.4.7")
        .doesNotContain("ladle.jar");
  }

  @Test
  void theStockExecutorRunsLadlesMainClass() throws Exception {
    WorkflowJob job = cluster.await(withoutRestart);
    String text = "'1','one','1'\n'2','one','0'\n";
    assertThat(counters(job)).isEqualTo("2 2 2 0 " + text.length());
    assertThat(cluster.text(new Path(base, "trial"))).isEqualTo(text);
    assertThat(cluster.log(node(job, "step")))
        .contains("io.ladle.launcher.LadleMain", "<<< Invocation of Sqoop command completed <<<")
        .doesNotContain(password);
  }

  private static void assertKeepsThePassword(WorkflowJob job) throws Exception {
    WorkflowAction step = node(job, "step");
    StringBuilder seen = new StringBuilder(cluster.log(step));
    seen.append(step.getErrorMessage()).append(step.getData()).append(step.getStats());
    seen.append(cluster.sandbox().oozie().getJobLog(job.getId()));
    FileStatus[] configurations =
        cluster.hdfs().globStatus(new Path("oozie-*/" + job.getId() + "/step--sqoop/*.xml"));
    assertThat(configurations).hasSize(2);
    for (FileStatus file : configurations) {
      try (InputStream in = cluster.hdfs().open(file.getPath())) {
        seen.append(new String(in.readAllBytes(), UTF_8));
      }
    }
    assertThat(seen.indexOf(password)).isNegative();
  }
}
