package io.ladle.sandbox.hive;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The scan tries an import's values against the Hive table that would take them. */
class ScanIT extends HiveFixture {
  @Test
  void anExistingTableDecidesAndAMissingOneIsNotCreated() throws Exception {
    db.execute(
        "CREATE TABLE t (id INT PRIMARY KEY, note TEXT); INSERT INTO t VALUES (1, 'a'), (300, 'b\\nc')");
    hive.execute(
        "CREATE TABLE roomy (id INT, note STRING) PARTITIONED BY (day STRING) STORED AS PARQUET");
    hive.execute("CREATE TABLE narrow (id TINYINT, note STRING) STORED AS RCFILE");
    Path kept =
        Files.writeString(Files.createDirectory(scratch.resolve("place")).resolve("data"), "1");
    Map<String, String> steps =
        Map.of(
            "roomy", "--hive-partition-key day --hive-partition-value x",
            "narrow", "",
            "new_text",
                "--external-table-dir "
                    + kept.getParent()
                    + " --hive-partition-key day --hive-partition-value x",
            "new_parquet", "--as-parquetfile");
    Path folder = Files.createDirectory(scratch.resolve("steps"));
    for (var step : steps.entrySet()) {
      String words =
          "import --table t --hive-import --hive-table " + step.getKey() + " " + step.getValue();
      Files.writeString(folder.resolve(step.getKey()), words.replace(' ', '\n'));
    }

    Result scan = run("scan --check-values", folder);

    assertThat(scan.out().split("\n(?! )"))
        .satisfiesExactly(
            narrow -> assertThat(narrow).contains("narrow: will fail", "Column id", "300"),
            parquet -> assertThat(parquet).contains("new_parquet: will run", "Checked 2 rows"),
            text -> assertThat(text).contains("new_text: will fail", "Column note", "exactly: 1"),
            roomy -> assertThat(roomy).contains("roomy: will run", "Checked 2 rows"),
            sum -> assertThat(sum).startsWith("4 steps"));
    assertThat(hive.rows("SHOW TABLES")).containsExactly("narrow", "roomy");
    assertThat(hive.rows("SHOW PARTITIONS roomy")).isEmpty();
    assertThat(kept).exists();
  }
}
