package io.ladle.sandbox.hive;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.HiveServer;
import io.ladle.testkit.PostgresServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How a table comes to be, and that a failure leaves none. */
class NewTableIT extends HiveFixture {
  @Test
  void aTableWithATextKeyBesideAFolderOfItsName() throws Exception {
    db.execute(
        """
        CREATE TABLE employees (code VARCHAR(40) PRIMARY KEY, n INT); SET cte_max_recursion_depth = 60000;
        INSERT INTO employees WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < 60000) SELECT MD5(n), n FROM s; ANALYZE TABLE employees
        """);
    Path own =
        Files.writeString(
            Files.createDirectories(scratch.resolve("home/employees")).resolve("mine"), "kept");

    Result result =
        succeed(
            "import --table employees --hive-import --hive-table employees --delete-target-dir");

    assertThat(result.report().files()).isGreaterThan(1);
    assertThat(result.report().hiveTable()).contains(database + ".employees");
    assertThat(result.report().path()).isEqualTo("file:" + warehouse.resolve("employees"));
    assertThat(inHive("employees")).isEqualTo(inDatabase("employees"));
    assertThat(own).hasContent("kept");
  }

  @Test
  void createHiveTableRefusesOneThatExists() throws Exception {
    createPeople();
    environment.put("LADLE_HIVE_URL", HiveServer.shared().url());
    String line =
        "import --table people --hive-import --create-hive-table --hive-table "
            + database
            + ".t -m 1";

    succeed(line);

    assertThat(refusal(2, line)).contains(database + ".t already exists");
    assertThat(inHive("t")).containsExactly("1|ann", "2|<null>");
  }

  @Test
  void namesCommentsAndPartitionValuesStayText() throws Exception {
    String comment = "it's \\ \"a\"; `b` ${env:HOME}\n# Partition Information é";
    db.update(
        "CREATE TABLE odd (`a``b` INT COMMENT ?, `select` TEXT, `x y'z/名` INT) COMMENT ?",
        comment,
        comment);
    db.execute(
        "INSERT INTO odd VALUES (1, 's', 2); CREATE TABLE twin LIKE odd; ALTER TABLE twin ADD `p k` TEXT");
    String value = "../o'b`r\\i\"e/n=%2F ${env:HOME};é";

    for (int i = 0; i < 2; i++) {
      Result result =
          succeed(
              "import --table odd --hive-import --hive-overwrite --hive-partition-key",
              "p k",
              "--hive-partition-value",
              value);
      assertThat(result.report().hivePartition())
          .contains("p k=..%2Fo%27b`r%5Ci%22e%2Fn%3D%252F $%7Benv%3AHOME};é");
      db.execute("TRUNCATE twin");
      succeed(
          "export --table twin --hive-table odd --hive-partition",
          result.report().hivePartition().get());
    }

    assertThat(inHive("odd")).containsExactly("1|s|2|" + value);
    assertThat(inDatabase("twin")).containsExactly("1|s|2|" + value);
    assertThat(warehouse.resolve("odd").toFile().list((folder, name) -> !name.startsWith(".")))
        .hasSize(1);
    try (ResultSet columns =
            hive.connection().getMetaData().getColumns(null, database, "odd", "%");
        ResultSet tables = hive.connection().getMetaData().getTables(null, database, "odd", null)) {
      assertThat(columns.next() && tables.next()).isTrue();
      assertThat(
              List.of(
                  columns.getString("COLUMN_NAME"),
                  columns.getString("REMARKS"),
                  tables.getString("REMARKS")))
          .containsExactly("a`b", comment, comment);
    }
  }

  @Test
  void postgresGivesItsCommentsAndTypes() throws Exception {
    db.close();
    db = PostgresServer.shared().newDatabase();
    db.execute(
        "CREATE TABLE t (id UUID, n NUMERIC, z TIMESTAMPTZ); COMMENT ON COLUMN t.n IS 'any size';"
            + " INSERT INTO t VALUES ('00000000-0000-0000-0000-000000000001', 1.50, '2024-01-01 09:00:00.000001+09')");

    succeed("import --table t --hive-import --as-parquetfile");

    assertThat(hive.rows("DESCRIBE t"))
        .containsExactly("id|string|", "n|string|any size", "z|timestamp|");
    assertThat(inHive("t"))
        .containsExactly("00000000-0000-0000-0000-000000000001|1.50|2024-01-01 00:00:00.000001");
  }

  @Test
  void theToolCreatesItEmptyWithTheFlagsDelimitersAndTypes() throws Exception {
    createPeople();

    Result result =
        succeed(
            "create-hive-table --table people --hive-table p --fields-terminated-by , --null-string NA --map-column-hive id=DECIMAL(10%2C2),name=VARCHAR(5)");

    assertThat(result.out()).isEqualTo(database + ".p\n");
    assertThat(columns("p")).containsExactly("id decimal(10,2)", "name varchar(5)");
    assertThat(inHive("p")).isEmpty();
    succeed("import --table people --hive-import --hive-table p");
    assertThat(warehouse.resolve("p/part-m-00000")).hasContent("1,ann\n2,NA");
    assertThat(
            refusal(
                2,
                "create-hive-table --table people --hive-table q --map-column-hive",
                "id=INT) LOCATION '/'"))
        .contains("one such as STRING");
    assertThat(
            refusal(2, "create-hive-table --table people --hive-table q --map-column-hive nme=INT"))
        .contains("Did you mean name?");
  }

  @Test
  void anExternalTableIsEmptiedByDeletingItsOwnDirectory() throws Exception {
    createPeople();
    Path folder = scratch.resolve("external");
    String line =
        "import --table people --hive-import --external-table-dir "
            + folder
            + " --target-dir "
            + folder;

    succeed(line);
    succeed(line);
    assertThat(inHive("people")).hasSize(4);
    succeed(line + " --delete-target-dir");
    assertThat(inHive("people")).hasSize(2);
    assertThat(
            refusal(
                2,
                "import --table people --hive-import --external-table-dir "
                    + scratch.resolve("other")))
        .contains("is in file:" + folder);
    hive.execute("DROP TABLE people");
    assertThat(folder.resolve("part-m-00000")).exists();
  }

  @Test
  void aFailedImportLeavesNoTableAndNoneOfAllTables() throws Exception {
    createPeople();
    db.execute("CREATE TABLE zero (id INT, s TEXT); INSERT INTO zero VALUES (1, 'a\nb')");

    refusal(3, "import-all-tables --hive-import --sqoop-compatible");
    assertThat(hive.rows("SHOW TABLES")).isEmpty();

    succeed(
        "import-all-tables --hive-import --exclude-tables twin --hive-delims-replacement _ --hive-database "
            + database);
    assertThat(hive.rows("SHOW TABLES")).containsExactly("people", "zero");
    assertThat(inHive("zero")).containsExactly("1|a_b");
    assertThat(inHive("people")).hasSize(2);
  }

  @Test
  void dropAndCreateKeepsTheOldTableUntilTheNewIsComplete() throws Exception {
    createPeople();
    hive.execute("CREATE TABLE p (other STRING)");
    Files.writeString(warehouse.resolve("p/rows"), "old\n");
    String line =
        "import --table people --hcatalog-table p --drop-and-create-hcatalog-table --hcatalog-storage-stanza";

    refusal(3, line, "stored as orc", "--map-column-hive", "name=INT");
    assertThat(inHive("p")).containsExactly("old");
    for (int i = 0; i < 2; i++) {
      Result result = succeed(line, "stored as orc tblproperties ('orc.compress'='ZLIB')");
      assertThat(
              Path.of(result.report().path().substring("file:".length()))
                  .resolve("part-m-00000.orc"))
          .exists();
    }

    assertThat(inHive("p")).containsExactly("1|ann", "2|<null>");
    assertThat(hive.rows("SHOW TABLES")).containsExactly("p");
    assertThat(refusal(2, "import --table people --hcatalog-table q"))
        .contains("Hive has no table q", "Did you mean p?");
  }
}
