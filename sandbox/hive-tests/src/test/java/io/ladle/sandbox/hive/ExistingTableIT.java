package io.ladle.sandbox.hive;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A table that exists decides how its rows are written. */
class ExistingTableIT extends HiveFixture {
  private static final String IMPORT = "import --table people --hive-import --hive-table p";

  @BeforeEach
  void createSource() throws SQLException {
    createPeople();
  }

  @Test
  void aTabSeparatedTableTakesAnImportAndItsFolderIsExported() throws Exception {
    hive.execute(
        "CREATE TABLE h_user (id INT, name STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t'");

    succeed(
        "import --table people --num-mappers 1 --delete-target-dir --fields-terminated-by \\t --hive-database "
            + database
            + " --hive-import --hive-table h_user");
    environment.remove("LADLE_HIVE_URL");
    succeed(
        "export --table twin --fields-terminated-by \\t --export-dir "
            + warehouse.resolve("h_user"));

    assertThat(warehouse.resolve("h_user/part-m-00000")).hasContent("1\tann\n2\t\\N");
    assertThat(inHive("h_user")).isEqualTo(inDatabase("twin")).containsExactly("1|ann", "2|<null>");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ROW FORMAT DELIMITED FIELDS TERMINATED BY ' ' NULL DEFINED AS ''",
        "STORED AS PARQUET",
        "STORED AS ORC",
        "STORED AS AVRO",
        "ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' TBLPROPERTIES ('skip.header.line.count'='1', 'serialization.null.format'='NA')",
        "STORED AS RCFILE",
        "CLUSTERED BY (id) INTO 2 BUCKETS STORED AS ORC"
      })
  void columnsGoByNameInTheTablesTypesAndFormat(String storage) throws Exception {
    hive.execute("CREATE TABLE p (NAME VARCHAR(3), id DECIMAL(5,1)) " + storage);

    succeed(IMPORT);
    succeed("export --table twin --hive-table p");

    assertThat(inHive("p")).containsExactly("<null>|2.0", "ann|1.0");
    assertThat(inDatabase("twin")).containsExactly("1|ann", "2|<null>");
  }

  @Test
  void anAvroTableWithItsOwnSchemaIsLeftToHive() throws Exception {
    hive.execute(
        """
        CREATE TABLE p STORED AS AVRO TBLPROPERTIES ('avro.schema.literal'='{"type":"record","name":"P","fields":[
        {"name":"ID","type":["null","int"],"default":null},{"name":"Name","type":["null","string"],"default":null}]}')"""
            .replace("\n", ""));

    succeed(IMPORT);

    assertThat(inHive("p")).containsExactly("1|ann", "2|<null>");
  }

  @Test
  void flagsThatContradictItAreRefused() throws Exception {
    hive.execute("CREATE TABLE p (id INT, name STRING)");

    assertThat(refusal(2, IMPORT + " --as-parquetfile"))
        .contains("stored as TEXT, and not PARQUET");
    assertThat(refusal(2, IMPORT + " --fields-terminated-by ,"))
        .contains("with '\\001', and not ','");
    assertThat(refusal(2, IMPORT + " --escaped-by \\\\")).contains("escapes with nothing");
    assertThat(refusal(2, IMPORT + " --enclosed-by '")).contains("has no quotes");
    assertThat(refusal(2, IMPORT + " --null-string NA")).contains("reads '\\N' as NULL");
    assertThat(refusal(2, IMPORT + " --map-column-hive id=STRING")).contains("has id as int");
    assertThat(refusal(2, IMPORT + " --hive-partition day=1")).contains("It is not partitioned");
    assertThat(inHive("p")).isEmpty();
    succeed(
        IMPORT
            + " --as-textfile --fields-terminated-by \\001 --null-string \\\\N --map-column-hive id=INTEGER");
  }

  @Test
  void aValueThatHiveWouldCutOrReadAsNullIsRefused() throws Exception {
    hive.execute(
        "CREATE TABLE p (i TINYINT, d DECIMAL(4,1), s VARCHAR(2), x DOUBLE, day DATE, n STRING) ROW FORMAT DELIMITED NULL DEFINED AS ''");
    String[] good = {"127", "999.90", "'名称'", "0.10", "DATE '0001-01-01'", "'n'"};
    String[][] bad = {
      {"128"},
      {"1000.0", "0.15"},
      {"'abc'"},
      {"123456789012345678.91"},
      {"TIMESTAMP '2020-01-01 12:00:00'", "DATE '0000-01-01'"},
      {"''", "'a\\nb'"}
    };
    String query = "SELECT %s i, %s d, %s s, %s x, %s day, %s n";

    for (int column = 0; column < good.length; column++) {
      for (String value : bad[column]) {
        Object[] values = good.clone();
        values[column] = value;
        assertThat(
                refusal(
                    3, "import --hive-import --hive-table p -m 1 --query", query.formatted(values)))
            .contains("Column " + List.of("i", "d", "s", "x", "day", "n").get(column) + ",");
      }
    }
    succeed("import --hive-import --hive-table p -m 1 --query", query.formatted((Object[]) good));
    assertThat(inHive("p")).containsExactly("127|999.9|名称|0.1|0001-01-01|n");
  }

  @Test
  void aTableThatSqoopMadeKeepsWorking() throws Exception {
    hive.execute(
        "CREATE TABLE old (id INT, price DOUBLE, at_ STRING, flag BOOLEAN, s STRING) COMMENT 'Imported by sqoop on 2019/01/01 00:00:00'"
            + " ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\001' LINES TERMINATED BY '\\012' STORED AS TEXTFILE");
    Files.writeString(
        warehouse.resolve("old/part-m-00000"), "1|null|null|null|C:\\new\n".replace('|', '\1'));
    db.execute(
        "CREATE TABLE old (id INT, price DECIMAL(9,2), at_ DATETIME, flag TINYINT(1), s TEXT); CREATE TABLE back LIKE old; INSERT INTO old VALUES (2, 9.90, '2020-01-01', 1, NULL)");

    succeed("import --table old --hive-import --sqoop-compatible");
    succeed("export --table back --hcatalog-table old");
    succeed("export --table back --export-dir " + warehouse.resolve("old"));

    assertThat(inHive("old"))
        .containsExactly("1|<null>|null|<null>|C:\\new", "2|9.9|2020-01-01 00:00:00.0|true|<null>");
    assertThat(db.rows("SELECT *, COUNT(*) FROM back GROUP BY 1, 2, 3, 4, 5 ORDER BY 1"))
        .containsExactly(
            "1|<null>|<null>|<null>|C:\\new|2", "2|9.90|2020-01-01 00:00:00|1|<null>|2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"textfile", "parquetfile", "orcfile", "avrodatafile"})
  void changedColumnsStopTheImportAndOneFlagAddsNewOnes(String format) throws Exception {
    String partitioned = IMPORT + " --hive-partition day=1";
    succeed(partitioned + " --as-" + format);
    db.execute(
        "ALTER TABLE people ADD age INT DEFAULT 7 COMMENT 'years' AFTER id; DROP TABLE twin; CREATE TABLE twin (id INT, age INT, name TEXT)");

    assertThat(refusal(2, partitioned)).contains("Only in the source: age.", "--hive-add-columns");
    succeed(partitioned + " --hive-add-columns --where id=1");
    succeed("export --table twin --hive-table p");

    assertThat(inHive("p")).containsExactly("1|ann|7|1", "1|ann|<null>|1", "2|<null>|<null>|1");
    assertThat(inDatabase("twin")).containsExactly("1|7|ann", "1|<null>|ann", "2|<null>|<null>");
    db.execute("ALTER TABLE people DROP name");
    assertThat(refusal(2, partitioned + " --hive-add-columns")).contains("Only in Hive: name.");
    succeed(partitioned + " --columns id,age --hive-overwrite");
    assertThat(inHive("p")).containsExactly("1|<null>|7|1", "2|<null>|7|1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "STORED AS ORC TBLPROPERTIES ('transactional'='true')"})
  void anOverwriteThatFailsLeavesTheOldRowsAndARetryAppendsOnce(String storage) throws Exception {
    hive.execute("CREATE TABLE p (id TINYINT, name STRING) " + storage);
    succeed(IMPORT + " --run-id monday");
    assertThat(succeed(IMPORT + " --run-id monday").out()).isEqualTo("Retrieved 2 records.\n");
    assertThat(inHive("p")).hasSize(2);
    succeed(IMPORT + " --run-id tuesday");

    db.execute("INSERT INTO people VALUES (300, 'too large')");
    refusal(3, IMPORT + " --hive-overwrite");
    assertThat(inHive("p")).hasSize(4);

    succeed(IMPORT + " --hive-overwrite --where id=1");
    assertThat(inHive("p")).containsExactly("1|ann");
  }

  @Test
  void hiveDoesNotAnswerFromOldStatistics() throws Exception {
    succeed(IMPORT);
    succeed(IMPORT + "2 --hive-partition day=1");
    for (String table : List.of("p", "p2 PARTITION (day)")) {
      hive.execute("ANALYZE TABLE " + table + " COMPUTE STATISTICS");
      hive.execute("ANALYZE TABLE " + table + " COMPUTE STATISTICS FOR COLUMNS id");
    }
    db.execute("UPDATE people SET id = id + 10");

    succeed(IMPORT);
    succeed(IMPORT + "2 --hive-partition day=1");

    for (String table : List.of("p", "p2")) {
      assertThat(hive.rows("SELECT COUNT(*) FROM " + table)).containsExactly("4");
      assertThat(hive.rows("SELECT MAX(id) FROM " + table)).containsExactly("12");
    }
  }

  @Test
  void whatLadleCannotWriteExactlyIsRefusedByName() throws Exception {
    hive.execute("CREATE TABLE p (id INT, name ARRAY<STRING>)");
    hive.execute(
        "CREATE TABLE p2 (id INT, name STRING) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'");
    hive.execute(
        "CREATE TABLE p3 (id INT, name STRING) TBLPROPERTIES ('serialization.encoding'='GBK')");
    hive.execute("CREATE VIEW p4 AS SELECT * FROM p");

    assertThat(refusal(2, IMPORT)).contains("array<string>");
    assertThat(refusal(2, IMPORT + "2")).contains("OpenCSVSerde");
    assertThat(refusal(2, IMPORT + "3")).contains("serialization.encoding");
    assertThat(refusal(2, IMPORT + "4")).contains("is a view");
  }
}
