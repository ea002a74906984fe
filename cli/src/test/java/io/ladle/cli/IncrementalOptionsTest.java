package io.ladle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IncrementalOptionsTest extends CommandFixture {
  @Test
  void printsWhereTheNextImportStartsAndWhichConsistencyHeld() throws Exception {
    db.execute(
        "CREATE TABLE t (id INT PRIMARY KEY, s TEXT, at DATETIME); INSERT INTO t VALUES (1, 'a', '2020-01-01 10:00:00'), (2, 'b', '2020-01-02 10:00:00')");
    List<String> load =
        List.of(
            "--table",
            "t",
            "--target-dir",
            out.toString(),
            "--incremental",
            "lastmodified",
            "--check-column",
            "at");

    Shell.Result first = succeed("import", load);
    assertThat(first.out())
        .endsWith(
            "\n --incremental lastmodified\n  --check-column at\n  --last-value 2020-01-02 10:00:00\n");
    assertThat(first.err()).contains("Consistency: snapshot.");

    db.execute("UPDATE t SET s = 'A', at = '2020-01-03' WHERE id = 1");
    assertThat(run("import", load, "--last-value", "2020-01-02 10:00:00").err())
        .contains("exists", "Use --merge-key");
    succeed("import", load, "--last-value", "2020-01-02 10:00:00", "--append", "--merge-key", "id");
    assertThat(textUnder(out).lines().map(line -> line.substring(0, 3)))
        .containsExactlyInAnyOrder("1,A", "2,b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --incremental newest --check-column id                      | either append or lastmodified
          --last-value 1                                              | --last-value needs --incremental
          --incremental append --check-column id --delete-target-dir  | would remove the rows that earlier runs
          --incremental append --check-column id --hive-import --hive-overwrite | its own --hive-partition
          --incremental append --check-column id --hive-import --hive-overwrite --hive-partition-key d | its own --hive-partition
          --incremental append --check-column id --hive-import --hive-overwrite --hive-partition d=1   | --hive-url
          --merge-key ,                                               | takes column names
          --snapshot shared --relaxed-isolation                       | cannot be used together
          -Dladle.snapshot=some                                       | either shared or none
          --max-rows-per-second 0                                     | from 1 up
          --validate --validator com.example.Mine                     | cannot run the class com.example.Mine
          """)
  void refuses(String flags, String message) {
    Shell.Result result =
        run("import", "--table", "people", "--target-dir", out, List.of(flags.split(" ")));
    assertThat(result.err()).contains(message);
    assertThat(result.status()).isEqualTo(2);
    assertThat(out).doesNotExist();
  }

  @Test
  void takesSqoopsOwnValidator() throws Exception {
    assertThat(
            imported("--validate", "--validator", "org.apache.sqoop.validation.RowCountValidator"))
        .isEqualTo("1,ann\n2,null\n");
  }
}
