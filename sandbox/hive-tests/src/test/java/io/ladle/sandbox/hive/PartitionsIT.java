package io.ladle.sandbox.hive;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Static and dynamic partitions, in and out. */
class PartitionsIT extends HiveFixture {
  private static final String IMPORT = "import --table sales --hcatalog-table sales";

  @BeforeEach
  void createSales() throws SQLException {
    db.execute(
        "CREATE TABLE sales (id INT PRIMARY KEY, site VARCHAR(9), n INT); CREATE TABLE twin (id INT, site TEXT, n INT, day DATE);"
            + " INSERT INTO sales VALUES (1, 'a/b', 7), (2, 'o''b', 7), (3, NULL, NULL), (4, 'a/b', 7)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "STORED AS ORC", "STORED AS ORC TBLPROPERTIES ('transactional'='true')"})
  void eachRowGoesToItsOwnPartitionAndComesBackWithItsValues(String storage) throws Exception {
    hive.execute(
        "CREATE TABLE sales (id INT) PARTITIONED BY (day DATE, site STRING, n INT) " + storage);

    succeed(IMPORT + " --hcatalog-partition-keys day --hcatalog-partition-values 2024-1-5");
    succeed(IMPORT + " --hive-partition day=2024-01-06 --where id=1");
    succeed(IMPORT + " --hive-partition day=2024-01-05 --where id=4 --hive-overwrite");

    assertThat(inHive("sales"))
        .containsExactly(
            "1|2024-01-06|a/b|7",
            "2|2024-01-05|o'b|7",
            "3|2024-01-05|__HIVE_DEFAULT_PARTITION__|<null>",
            "4|2024-01-05|a/b|7");
    succeed(
        "export --table twin --hive-table sales --hive-partition-key day --hive-partition-value 2024-01-05");
    assertThat(inDatabase("twin"))
        .containsExactly("2|o'b|7|2024-01-05", "3|<null>|<null>|2024-01-05", "4|a/b|7|2024-01-05");
    assertThat(
            succeed(
                    "export --table twin --hive-table sales --hive-partition site=__HIVE_DEFAULT_PARTITION__")
                .report()
                .rows())
        .isOne();
    assertThat(succeed("export --table twin --hive-table sales").report().rows()).isEqualTo(4);
    assertThat(refusal(2, "export --table twin --hive-table sales --hive-partition day=2024-01-07"))
        .contains("has no partition day=2024-01-07");
    assertThat(refusal(2, IMPORT)).contains("partitioned by day");
    assertThat(refusal(2, IMPORT + " --hive-partition day=soon")).contains("of type date");
    db.execute("UPDATE sales SET site = ''");
    assertThat(refusal(3, IMPORT + " --hive-partition day=2024-01-05"))
        .contains("Column site", "would become NULL");
  }

  @Test
  void aKeyWithNoValuePartitionsANewTableByThatColumn() throws Exception {
    String line =
        "import --table sales --hive-import --hive-partition-key site --as-parquetfile --run-id one";

    succeed(line);
    succeed(line);

    assertThat(columns("sales")).containsExactly("id int", "n int", "site string");
    assertThat(hive.rows("SHOW PARTITIONS sales")).hasSize(3);
    assertThat(inHive("sales"))
        .containsExactly("1|7|a/b", "2|7|o'b", "3|<null>|__HIVE_DEFAULT_PARTITION__", "4|7|a/b");
  }

  @Test
  void aPartitionsOwnPlaceAndFormatDecide() throws Exception {
    Path elsewhere = Files.createDirectory(scratch.resolve("elsewhere"));
    hive.execute("CREATE EXTERNAL TABLE sales (id INT, site STRING) PARTITIONED BY (n INT)");
    hive.execute("ALTER TABLE sales ADD PARTITION (n = 7) LOCATION '" + elsewhere + "'");

    succeed(IMPORT + " --where id=1");
    assertThat(elsewhere.resolve("part-m-00000")).exists();
    hive.execute("ALTER TABLE sales PARTITION (n = 7) SET FILEFORMAT PARQUET");
    assertThat(refusal(2, IMPORT)).contains("n=7", "another format");
    Result result =
        succeed(IMPORT + " --columns id,site --where id=2 --hive-partition n=07 --hive-overwrite");

    assertThat(result.report().path()).isEqualTo("file:" + elsewhere);
    assertThat(result.report().hivePartition()).contains("n=7");
    assertThat(inHive("sales")).containsExactly("2|o'b|7");
    succeed("export --table twin --hive-table sales");
    assertThat(inDatabase("twin")).containsExactly("2|o'b|7|<null>");
  }
}
