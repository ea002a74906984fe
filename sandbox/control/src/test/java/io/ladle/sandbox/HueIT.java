package io.ladle.sandbox;

import static io.ladle.sandbox.Workflows.node;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.TestDatabase;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.WorkflowAction;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Workflows in the shapes that Hue's editors and its importer generate. No Hue server runs. */
@ExtendWith(Cluster.Shared.class)
class HueIT {
  private static final String NODE = "sqoop-7be1";
  private static final String WORKFLOW =
      """
      <workflow-app name="Batch_job" xmlns="uri:oozie:workflow:0.5">
        <start to="sqoop-7be1"/>
        <kill name="Kill"><message>${wf:errorMessage(wf:lastErrorNode())}</message></kill>
        <action name="sqoop-7be1">%s<ok to="End"/><error to="Kill"/></action>
        <end name="End"/>
      </workflow-app>
      """;

  /** Hue puts it into lib/ for a command that has --hive-import. */
  private static final String HIVE_SITE =
      """
      <configuration>
        <property><name>hive.server2.thrift.bind.host</name><value>127.0.0.1</value></property>
        <property><name>hive.server2.thrift.port</name><value>%s</value></property>
      </configuration>
      """;

  private static final Map<String, Job> JOBS = new HashMap<>();
  private static Cluster cluster;
  private static Path base;
  private static String login;

  @BeforeAll
  static void submitAll(Cluster shared) throws Exception {
    cluster = shared;
    base = cluster.newDirectory();
    login =
        "--connect %s --username %s --password-file %s"
            .formatted(
                cluster.newDatabase("shop_hue", "customers", "products", "orders"),
                cluster.database().user(),
                Sandbox.PASSWORD_FILE);
    try (TestDatabase hive = cluster.hive()) {
      hive.execute("CREATE DATABASE hue");
    }
    String toFiles = "--table customers --delete-target-dir --target-dir " + base;
    importer("sequence", "import", toFiles + "/sequence --as-sequencefile --split-by id");
    importer("avro", "import", toFiles + "/avro --as-avrodatafile");
    importer(
        "hive",
        "import",
        "--table customers --hive-import --delete-target-dir --hive-database hue --hive-table people");
    importer(
        "all", "import-all-tables", "--warehouse-dir " + base + "/all --exclude-tables orders");
    importer(
        "all-hive",
        "import-all-tables",
        "--hive-import --hive-database hue --exclude-tables orders");
    editor(
        "long",
        "eval\n"
            + login
            + "\n--verbose\n--query &quot;SELECT REPEAT(&#39;x&#39;, 2000) FROM orders a, orders b, orders c, customers d&quot;");
    String generic = Docs.snippet("hue.md", "<ladle ");
    JOBS.put(
        "generic",
        cluster.submit(
            Map.of("workflow.xml", WORKFLOW.formatted(generic)),
            Map.of("targetDir", base + "/generic")));
  }

  private static void importer(String name, String tool, String flags) throws Exception {
    editor(name, String.join(" ", tool, login, flags, "--num-mappers 1 --verbose"));
  }

  private static void editor(String name, String command) throws Exception {
    Map<String, String> files = new HashMap<>();
    files.put(
        "workflow.xml",
        WORKFLOW.formatted(Workflows.sqoopNode("0.2", "<command>" + command + "</command>")));
    if (command.contains("--hive-import")) {
      files.put(
          "lib/hive-site.xml",
          HIVE_SITE.formatted(cluster.sandbox().settings().get("hive.server2.thrift.port")));
    }
    JOBS.put(name, cluster.submit(files, Map.of()));
  }

  /** Returns the lines that Hue shows as the result, once it has found the markers around them. */
  private static String result(String name) throws Exception {
    String stdout = cluster.log(node(cluster.awaitSuccess(JOBS.get(name)), NODE), "stdout");
    assertThat(stdout.getBytes(UTF_8).length).isLessThan(1_000_000);
    String start = ">>> Invoking Main class now >>>";
    String end = "<<< Invocation of Sqoop command completed <<<";
    assertThat(stdout)
        .containsSubsequence(start, end, "<<< Invocation of Main class completed <<<");
    return stdout.substring(stdout.indexOf(start), stdout.indexOf(end));
  }

  /** The example {@code hue} has the importer's line for text. */
  @ParameterizedTest
  @ValueSource(strings = {"sequence", "avro"})
  void aTableToFiles(String format) throws Exception {
    assertThat(result(format)).contains("Retrieved 3 records.");
    cluster.assertHoldsTable(new Path(base, format), "customers");
  }

  @Test
  void allTablesToFiles() throws Exception {
    assertThat(result("all")).contains("Retrieved 3 records.");
    assertThat(cluster.names(new Path(base, "all"))).containsExactly("customers", "products");
    cluster.assertHoldsTable(new Path(base, "all/products"), "products");
  }

  @Test
  void aTableAndAllTablesToHive() throws Exception {
    assertThat(result("hive")).contains("hue.people");
    assertThat(result("all-hive")).contains("hue.customers", "hue.products");
    try (TestDatabase hive = cluster.hive()) {
      assertThat(hive.rows("SHOW TABLES IN hue"))
          .containsExactly("customers", "people", "products");
      assertThat(hive.rows("SELECT * FROM hue.people"))
          .isEqualTo(cluster.database().rows("SELECT * FROM customers"));
      assertThat(hive.rows("SELECT * FROM hue.products"))
          .isEqualTo(cluster.database().rows("SELECT * FROM products"));
    }
  }

  @Test
  void aLongResultGoesOnInStderr() throws Exception {
    assertThat(result("long")).contains("The rest is in the launcher's stderr.");
    WorkflowAction step = node(cluster.await(JOBS.get("long")), NODE);
    String both = cluster.log(step, "stdout") + cluster.log(step, "stderr");
    assertThat(both.lines().filter(line -> line.endsWith("xx | "))).hasSize(8 * 8 * 8 * 3);
  }

  @Test
  void theGenericNodeTakesTheManualsSnippet() throws Exception {
    cluster.awaitSuccess(JOBS.get("generic"));
    cluster.assertHoldsTable(new Path(base, "generic"), "orders");
  }
}
