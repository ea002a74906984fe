package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.PostgresServer;
import io.ladle.testkit.TestDatabase;
import java.io.Writer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresParallelReadTest extends ParallelReadContract {
  @Override
  TestDatabase newDatabase() throws Exception {
    return PostgresServer.shared().newDatabase();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE TABLE t (id INT)",
        "CREATE TABLE t (id INT) PARTITION BY RANGE (id); CREATE TABLE a PARTITION OF t FOR VALUES FROM (0) TO (9999); CREATE TABLE b PARTITION OF t DEFAULT"
      })
  void aTableWithNoKeyIsCutByItsPages(String definition) throws Exception {
    db.execute(definition);
    fillRows("t", ROWS, "n");
    assertThat(run(importing("t")).files()).isEqualTo(4);
    assertEveryIdOnce(ROWS);
  }

  @Test
  void aReloadThatCommitsDuringThePlanningIsSeenWhole() throws Exception {
    db.execute("CREATE TABLE t (id INT)");
    fillRows("t", ROWS, "n");
    try (Writer reloading =
        new Writer("TRUNCATE t", "INSERT INTO t SELECT generate_series(1, " + ROWS + ")")) {
      run(importing("t"));
    }
    assertEveryIdOnce(ROWS);
  }
}
