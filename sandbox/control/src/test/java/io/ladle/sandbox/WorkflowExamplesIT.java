package io.ladle.sandbox;

import static io.ladle.sandbox.Workflows.node;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.WorkflowJob;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** The examples as they stand, side by side. The two round trips have tests of their own. */
@ExtendWith(Cluster.Shared.class)
class WorkflowExamplesIT {
  private static final Map<String, Job> JOBS = new HashMap<>();
  private static Cluster cluster;

  @BeforeAll
  static void submitAll(Cluster shared) throws Exception {
    cluster = shared;
    String sample = "orders orders_copy customers customers_copy products products_copy";
    // The other tests add tables and rows to the sandbox's own database.
    Map<String, String> properties =
        Map.of("jdbcUrl", cluster.newDatabase("shop_examples", sample.split(" ")));
    for (String name :
        List.of(
            "unchanged-sqoop",
            "upsert",
            "hue",
            "fork-and-join",
            "filtered-query",
            "whole-database")) {
      JOBS.put(name, cluster.submit(cluster.workspace().checkout().example(name), properties));
    }
  }

  @Test
  void everyExampleHasATestAndAPage() throws Exception {
    try (var folders = Files.list(cluster.workspace().checkout().example(""))) {
      for (var folder : folders.filter(Files::isDirectory).toList()) {
        assertThat(folder.resolve("README.md")).isNotEmptyFile();
        assertThat(folder.getFileName().toString())
            .matches(name -> JOBS.containsKey(name) || name.endsWith("round-trip"));
      }
    }
  }

  @Test
  void filteredQuery() throws Exception {
    cluster.awaitSuccess(JOBS.get("filtered-query"));
    assertThat(cluster.text(new Path("recent-orders")).lines())
        .startsWith("id,customer,city,total")
        .containsExactlyInAnyOrder(
            "id,customer,city,total",
            "4,Dock 4,null,-42.1000",
            "8,Café Größe,Köln,9999999999999999.9999");
  }

  @Test
  void forkAndJoin() throws Exception {
    cluster.awaitSuccess(JOBS.get("fork-and-join"));
    assertThat(cluster.names(new Path("side-by-side")))
        .containsExactly("_READY", "customers", "orders", "products");
    for (String table : List.of("orders", "customers", "products")) {
      cluster.assertHoldsTable(new Path("side-by-side", table), table);
    }
  }

  @Test
  void wholeDatabase() throws Exception {
    WorkflowJob job = cluster.awaitSuccess(JOBS.get("whole-database"));
    assertThat(cluster.names(new Path("shop"))).containsExactly("customers", "orders", "products");
    assertThat(NodeReport.data(node(job, "import")))
        .containsEntry("rows", "14")
        .containsEntry("consistency", "snapshot");
    for (String table : List.of("orders", "customers", "products")) {
      cluster.assertHoldsTable(new Path("shop", table), table);
    }
  }

  @Test
  void upsert() throws Exception {
    cluster.awaitSuccess(JOBS.get("upsert"));
    assertThat(cluster.database().rows("SELECT * FROM shop_examples.customers_copy ORDER BY id"))
        .containsExactly(
            "1|Corner Bakery|Porto", "2|Dock 4|<null>", "3|Café Größe|Köln", "9|Only Here|<null>");
  }

  @Test
  void unchangedSqoop() throws Exception {
    WorkflowJob job = cluster.awaitSuccess(JOBS.get("unchanged-sqoop"));
    assertThat(cluster.text(new Path("products")))
        .isEqualTo("L-1\tSoup ladle\t12.50\nP-2\tStock pot\t89.00\nW-3\tWhisk\t\\N\n");
    assertThat(cluster.database().rows("SELECT * FROM shop_examples.products_copy ORDER BY sku"))
        .isEqualTo(cluster.database().rows("SELECT * FROM products ORDER BY sku"));
    assertThat(cluster.log(node(job, "export"))).contains("io.ladle.launcher.LadleMain");
  }

  @Test
  void hue() throws Exception {
    cluster.awaitSuccess(JOBS.get("hue"));
    assertThat(cluster.text(new Path("from-hue/customers")))
        .isEqualTo("'1','Corner Bakery','Porto'\n'2','Dock 4','null'\n'3','Café Größe','Köln'\n");
    cluster.assertHoldsTable(new Path("from-hue/orders"), "orders");
  }
}
