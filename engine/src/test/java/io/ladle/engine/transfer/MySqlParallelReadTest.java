package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.Cancellation;
import io.ladle.engine.Consistency;
import io.ladle.engine.Progress;
import io.ladle.engine.Throttle;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.db.Database;
import io.ladle.engine.db.Dialect;
import io.ladle.engine.db.Session;
import io.ladle.engine.db.mysql.MySqlDialect;
import java.io.Writer;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class MySqlParallelReadTest extends ParallelReadContract {
  @Test
  void aLongTransactionStallsNoOtherWriter() throws Exception {
    db.execute("CREATE TABLE t (id INT PRIMARY KEY, n INT)");
    fillRows("t", ROWS, "n, 0");
    transaction().execute("UPDATE t SET n = 1 WHERE id = 1");
    // The server fails the writer if it ever waits for a second.
    try (Writer writer =
        new Writer("SET lock_wait_timeout = 1", "UPDATE t SET n = n + 1 WHERE id = 2")) {
      assertThat(run(importing("t").columns(List.of("id"))).consistency())
          .contains(Consistency.SNAPSHOT);
    }
    assertThat(progress.notes())
        .singleElement()
        .asString()
        .contains("One connection", "no moment to lock");
    assertEveryIdOnce(ROWS);
  }

  @Test
  void writersThatReadFirstAreNeverDeadlocked() throws Exception {
    db.execute("CREATE TABLE t (id INT PRIMARY KEY, n INT)");
    fillRows("t", ROWS, "n, 0");
    String[] one = {
      "SELECT n FROM t WHERE id = 1",
      "DO SLEEP(0.01)",
      "UPDATE t SET n = n + 1 WHERE id = 1",
      "DO SLEEP(0.031)"
    };
    try (Writer first = new Writer(one);
        Writer second = new Writer("UPDATE t SET n = n + 1 WHERE id = 2", "DO SLEEP(0.047)")) {
      assertThat(run(importing("t").columns(List.of("id"))).consistency())
          .contains(Consistency.SNAPSHOT);
    }
    assertEveryIdOnce(ROWS);
  }

  @Test
  void aTableWithNoTransactionsIsReadByOneStatement() throws Exception {
    db.execute("CREATE TABLE t (id INT PRIMARY KEY) ENGINE = MyISAM");
    fillRows("t", ROWS, "n");
    assertThat(run(importing("t")).files()).isEqualTo(1);
    assertThat(progress.notes()).singleElement().asString().contains("t has no transactions");
    assertEveryIdOnce(ROWS);
  }

  @Test
  void aStalledWriterOutlastsTheServersWriteTimeout() throws Exception {
    db.execute("CREATE TABLE t (id INT PRIMARY KEY, pad LONGTEXT)");
    fillRows("t", 3, "n, REPEAT('x', 8000000)");
    db.execute("SET GLOBAL net_write_timeout = 1");
    try {
      progress = new Progress(line -> {});
      // The pause after the first row is longer than the timeout.
      Throttle pause = new Throttle(OptionalLong.of(1), new Cancellation());
      try (Session session =
          new Database(login().build(), dialect(), getClass().getClassLoader(), new Cancellation())
              .connect()) {
        Selection selection =
            new Selection(importing("t").build(), dialect(), session.connection());
        int rows = 0;
        try (BatchReader reader =
            dialect()
                .newReader(
                    session.connection(), selection.all(), selection.columns(), 1, progress)) {
          for (ColumnBatch batch = new ColumnBatch(2); reader.read(batch); rows += batch.rows()) {
            pause.pass(rows == 0 ? 3 : 0);
          }
        }
        assertThat(rows).isEqualTo(3);
      }
    } finally {
      db.execute("SET GLOBAL net_write_timeout = DEFAULT");
    }
  }

  Dialect dialect() {
    return new MySqlDialect();
  }
}
