package io.ladle.sandbox.hive;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Merges and validation, by files and through Hive. */
class MergeIT extends HiveFixture {
  private static final String IMPORT = "import --table sales --hcatalog-table sales --validate";
  private static final String MERGE =
      IMPORT + " --incremental lastmodified --check-column at --merge-key id";
  private static final String COLUMNS = "(id INT, note STRING, raw BINARY, at TIMESTAMP";
  private static final String ROWS = "SELECT id, note, raw, site FROM sales";

  @BeforeEach
  void createSales() throws SQLException {
    db.execute(
        """
        CREATE TABLE sales (id INT, note TEXT, raw BLOB, at DATETIME, site VARCHAR(9));
        INSERT INTO sales VALUES (1, 'two\\nlines', x'00ff', '2020-01-01', 'a/b'), (2, 'moves', NULL, '2020-01-01', 'a/b'),
          (NULL, 'no key', NULL, '2020-01-01', NULL), (4, 'leaves', NULL, '2020-01-01', 'alone'), (5, 'newer', NULL, '2020-01-09', NULL)
        """);
  }

  /** Returns what the table must hold once these changes are merged. */
  private List<String> change() throws SQLException {
    db.execute(
        """
        UPDATE sales SET at = '2020-01-03', site = 'new' WHERE id IN (2, 4);
        UPDATE sales SET at = '2020-01-03', note = 'changed' WHERE id IS NULL;
        INSERT INTO sales VALUES (6, 'added', 'x', '2020-01-04', 'a/b')
        """);
    List<String> expected = sorted(db, ROWS.replace("site", "IFNULL(site, '-')"));
    db.execute(
        "UPDATE sales SET at = '2020-01-03', note = 'stale' WHERE id = 5; INSERT INTO sales VALUES (6, 'stale', '', '2020-01-03', 'new')");
    return expected;
  }

  private List<String> merged() throws SQLException {
    return sorted(hive, ROWS).stream()
        .map(row -> row.replaceFirst("(__HIVE_DEFAULT_PARTITION__|<null>)$", "-"))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ", site STRING) STORED AS PARQUET",
        ") PARTITIONED BY (site STRING) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' WITH SERDEPROPERTIES"
            + " ('escape.delim'='\\\\', 'serialization.escape.crlf'='true', 'serialization.last.column.takes.rest'='true')",
        ") PARTITIONED BY (site STRING) STORED AS ORC TBLPROPERTIES ('transactional'='true')",
        ", site STRING) STORED AS RCFILE"
      })
  void theNewestRowOfEachKeyIsLeftInItsPartition(String definition) throws Exception {
    hive.execute("CREATE TABLE sales " + COLUMNS + definition);
    assertThat(succeed(MERGE).err()).contains("5 rows were read back");
    List<String> expected = change();

    assertThat(succeed(MERGE + " --last-value 2020-01-02").report().rows()).isEqualTo(6);
    assertThat(merged()).isEqualTo(expected);
  }

  @Test
  void refusesAMoveThatAnOverwriteCannotMake() throws Exception {
    hive.execute(
        "CREATE TABLE sales " + COLUMNS + ") PARTITIONED BY (site STRING) STORED AS RCFILE");
    succeed(IMPORT + " --where id=4");
    change();

    assertThat(refusal(2, MERGE)).contains("Every row of the partition site=alone");
    assertThat(merged()).containsExactly("4|leaves|<null>|alone");
  }

  @ParameterizedTest
  @ValueSource(strings = {"STORED AS AVRO", "STORED AS ORC TBLPROPERTIES ('transactional'='true')"})
  void aMergeIntoOnePartitionLeavesTheOthers(String storage) throws Exception {
    createPeople();
    hive.execute("CREATE TABLE people (id INT, name STRING) PARTITIONED BY (day DATE) " + storage);
    hive.execute(
        "INSERT INTO people VALUES (1, 'old', '2024-01-01'), (1, 'old', '2024-01-02'), (3, 'kept', '2024-01-02')");

    succeed(
        "import --table people --hcatalog-table people --merge-key id --hive-partition day=2024-01-02");

    assertThat(inHive("people"))
        .containsExactly(
            "1|ann|2024-01-02", "1|old|2024-01-01", "2|<null>|2024-01-02", "3|kept|2024-01-02");
  }

  @Test
  void hiveForgetsTheCountOfAPartitionThatOnlyLosesARow() throws Exception {
    hive.execute("CREATE TABLE sales " + COLUMNS + ") PARTITIONED BY (site STRING) STORED AS ORC");
    succeed(MERGE + " --where id=4");
    hive.execute("ANALYZE TABLE sales PARTITION (site) COMPUTE STATISTICS NOSCAN");
    String describe = "DESCRIBE FORMATTED sales PARTITION (site = 'alone')";
    assertThat(hive.rows(describe).toString()).contains("COLUMN_STATS_ACCURATE");
    change();

    succeed(MERGE + " --where id=4");

    assertThat(hive.rows(describe).toString()).doesNotContain("COLUMN_STATS_ACCURATE");
    assertThat(merged()).containsExactly("4|leaves|<null>|new");
  }

  @Test
  void aValueThatATableWouldChangeFailsTheValidation() throws Exception {
    hive.execute(
        "CREATE TABLE sales (id INT, note STRING, raw BINARY, at DATE) PARTITIONED BY (site STRING) STORED AS ORC");
    db.execute("UPDATE sales SET at = '2020-01-01 10:00:00', site = '' WHERE id = 1");

    assertThat(refusal(3, IMPORT + " --on-loss allow")).contains("in the columns at, site.");
    assertThat(hive.rows("SHOW PARTITIONS sales")).isEmpty();
  }

  @Test
  void aTextTablesFolderHasNoBytesButItsRows() throws Exception {
    createPeople();
    succeed("import --table people --hive-import --merge-key id");
    succeed("import --table people --hive-import --merge-key id");

    StringBuilder joined = new StringBuilder();
    try (Stream<Path> files = Files.list(warehouse.resolve("people"))) {
      for (Path file : files.toList()) {
        joined.append(Files.readString(file));
      }
    }
    assertThat(joined).hasToString("1\u0001ann\n2\u0001\\N\n");
    environment.remove("LADLE_HIVE_URL");
    succeed("export --table twin --export-dir", warehouse.resolve("people"));
    assertThat(inDatabase("twin")).isEqualTo(inDatabase("people"));
  }
}
