package io.ladle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.MySqlServer;
import io.ladle.testkit.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

class ImportOptionsTest extends CommandFixture {
  private void addLargeTable(String name) throws SQLException {
    db.execute(
        """
        SET cte_max_recursion_depth = 60000; CREATE TABLE %1$s (id INT PRIMARY KEY, k INT);
        INSERT INTO %1$s WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < 60000)
        SELECT n, NULLIF(n, 5) FROM s
        """
            .formatted(name));
  }

  @Test
  void allTablesShareTheConnectionsThatAreAllowed() throws Exception {
    addLargeTable("big");
    for (int i = 0; i < 20; i++) {
      db.execute("CREATE TABLE t%02d AS SELECT %d AS n".formatted(i, i));
    }
    // One more than -m 3 may coordinate. With a snapshot, one connection would read everything.
    db.execute(
        "CREATE USER few IDENTIFIED BY 'x' WITH MAX_USER_CONNECTIONS 4; GRANT SELECT ON * TO few");
    db = new TestDatabase(db.url(), "few", "x", db.connection());

    Shell.Result result =
        succeed(
            "import-all-tables",
            "--warehouse-dir",
            out,
            "-m",
            3,
            "--snapshot",
            "none",
            "--exclude-tables",
            "T19, t18,peple");

    assertThat(out.toFile().list())
        .hasSize(20)
        .contains("big", "people", "t17")
        .doesNotContain("t18", "t19");
    assertThat(out.resolve("t07/part-m-00000")).hasContent("7");
    assertThat(out.resolve("big").toFile().list()).hasSize(4);
    assertThat(result.out().lines())
        .hasSize(20)
        .startsWith("Retrieved 60000 records.", "Retrieved 2 records.");
    assertThat(result.err()).contains("no table peple to exclude. Did you mean people?");
  }

  @Test
  void ifOneTableFailsNoneIsPublished() throws Exception {
    db.execute("CREATE TABLE zebra AS SELECT 'a\\tb' AS s");
    Shell.Result result =
        run("import-all-tables", "--warehouse-dir", out, "--fields-terminated-by", "\\t");
    assertThat(result.status()).isEqualTo(3);
    assertThat(result.err()).contains("table zebra");
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void aBoundaryQueryLimitsTheRowsButLosesNoNullKey() throws Exception {
    addLargeTable("big");
    for (int mappers : new int[] {1, 4}) {
      Shell.Result result =
          succeed(
              "import",
              "--table",
              "big",
              "--target-dir",
              out,
              "--delete-target-dir",
              "-m",
              mappers,
              "--split-by",
              "k",
              "--boundary-query",
              "SELECT 11, MAX(k) - 10 FROM big");
      assertThat(result.out()).isEqualTo("Retrieved 59981 records.\n");
      assertThat(result.err()).contains("from '11' to '59990'");
    }
  }

  @Test
  void anExpressionCanBeSplitOn() throws Exception {
    addLargeTable("big");
    assertThat(
            succeed("import", "--table", "big", "--target-dir", out, "--split-by", "k % 100").out())
        .contains(" 60000 ");
    assertThat(out.toFile().list()).hasSize(5);
  }

  @Test
  void columnsCanBeGivenOtherTypes() throws Exception {
    db.execute(
        "DROP TABLE people; CREATE TABLE people (a DECIMAL(5,2), b DATETIME, c TINYINT, d BIGINT, e BLOB, f TEXT);"
            + "INSERT INTO people VALUES (3, '2020-01-31', 1, 5000000000, 'hé', '1e2')");
    assertThat(
            imported(
                "--map-column-java",
                "a=Integer,B=String,c=Boolean,e=String,f=java.math.BigDecimal(10,2)"))
        .isEqualTo("3,2020-01-31 00:00:00,true,5000000000,hé,100\n");
    assertThat(
            run(
                    "import",
                    "--table",
                    "people",
                    "--target-dir",
                    out,
                    "--append",
                    "--map-column-java",
                    "d=Integer")
                .err())
        .contains("Column d", "5000000000");
    assertThat(
            run(
                    "import",
                    "--table",
                    "people",
                    "--target-dir",
                    out,
                    "--append",
                    "--map-column-java",
                    "x=Long")
                .err())
        .contains("x, which is not a column");
  }

  @Test
  void hivesDelimitersAreRemovedOnRequestAndCounted() throws Exception {
    db.update("UPDATE people SET name = ? WHERE id = 1", "a\r\nb\1c");
    assertThat(imported("--hive-drop-import-delims")).isEqualTo("1,abc\n2,null\n");
    assertThat(imported("--hive-delims-replacement", "$1")).isEqualTo("1,a$1$1b$1c\n2,null\n");
    assertThat(
            succeed(
                    "import",
                    "--table",
                    "people",
                    "--target-dir",
                    out,
                    "--append",
                    "--hive-drop-import-delims")
                .err())
        .contains("people.name", "replaced: 1.");
  }

  @Test
  void aSchemaMayFollowTheDoubleDash() throws Exception {
    try (TestDatabase other = MySqlServer.shared().newDatabase()) {
      other.execute("CREATE TABLE elsewhere (id INT)");
      assertThat(succeed("list-tables", "--", "--schema", other.connection().getCatalog()).out())
          .isEqualTo("elsewhere\n");
    }
  }

  @Test
  void relaxedIsolationSeesWhatIsNotCommitted() throws Exception {
    db.execute("BEGIN; INSERT INTO people VALUES (3, 'cy')");
    assertThat(imported()).doesNotContain("cy");
    assertThat(imported("--relaxed-isolation")).contains("cy");
  }

  @Test
  void genericOptionsSetTheConfiguration() throws Exception {
    Path file =
        Files.writeString(
            scratch.resolve("site.xml"),
            "<configuration><property><name>ladle.on-loss</name><value>never</value></property></configuration>");
    assertThat(run("import", "--table", "people", "-conf", file).err()).contains("not never");
    assertThat(run("import", "--table", "people", "-fs", "other://cluster").err())
        .contains("scheme \"other\"");
    assertThat(run("import", "--table", "people", "-files", file + "#a,absent").err())
        .contains("file absent");
    assertThat(
            succeed("list-tables", "-Dsqoop.bigdecimal.format.string=false", "-jt", "local").err())
        .contains("format.string has no effect");
  }

  @Test
  void filesOnTheClusterForAJobsTasksAreNotLookedFor() throws Exception {
    assertThat(
            imported("-files", "hdfs:///apps/hive-site.xml#site", "-libjars", "hdfs:///lib/a.jar"))
        .isEqualTo("1,ann\n2,null\n");
  }
}
