package io.ladle.sandbox.faults;

import io.ladle.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * An external Hive table over a trial's targets: the one directory, or a partition for each window.
 */
final class HiveTarget implements AutoCloseable {
  private static final String KEY = "round";

  private final TestDatabase session;
  private final String table;
  private final boolean hasPartitions;

  HiveTarget(Trial trial) throws SQLException {
    table = "faults_" + trial.source.table;
    hasPartitions = trial.setup.job().has("WINDOWS");
    session = trial.suite.site.hive();
    session.execute(
        "CREATE EXTERNAL TABLE %s (id INT, version INT, changed STRING, note STRING) %s ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' LOCATION '%s'"
            .formatted(
                table,
                hasPartitions ? "PARTITIONED BY (" + KEY + " STRING)" : "",
                trial.folder.path(hasPartitions ? "out" : "out/table")));
  }

  /** Returns what stands for a directory's {@code --target-dir}. */
  List<String> flags(String target) {
    List<String> words =
        new ArrayList<>(
            List.of("--hive-import", "--hive-table", table, "--hive-url", session.url()));
    if (hasPartitions) {
      words.addAll(List.of("--hive-partition-key", KEY, "--hive-partition-value", target));
    }
    return words;
  }

  /** Hive shows no row of a partition that it was not told of. */
  List<Row> rows() throws SQLException {
    return session.rows("SELECT id, version FROM " + table).stream().map(Row::parse).toList();
  }

  @Override
  public void close() throws SQLException {
    try (session) {
      session.execute("DROP TABLE " + table);
    }
  }
}
