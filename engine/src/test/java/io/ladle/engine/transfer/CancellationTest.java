package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.plan.ImportPlan;
import io.ladle.testkit.MariaDbServer;
import io.ladle.testkit.PostgresServer;
import io.ladle.testkit.TestDatabase;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A cancelled run leaves no statement behind, not even one that never looks at its socket. */
@Timeout(120)
class CancellationTest {
  abstract static class Contract extends TransferFixture {
    /** Returns a condition that keeps the server busy for hours. */
    abstract String endless();

    /** Returns a query with a row for each statement that is testing that condition. */
    abstract String busyStatements();

    @Test
    void anImportsStatementsEndAtTheServer() throws Exception {
      db.execute("CREATE TABLE a (id INT); CREATE TABLE b (id INT)");
      db.execute("INSERT INTO a VALUES (1); INSERT INTO b VALUES (1)");
      List<ImportPlan> plans =
          Stream.of("a", "b")
              .map(
                  table ->
                      importing(table)
                          .target(out + table)
                          .where(endless())
                          .sharesSnapshot(false)
                          .build())
              .toList();
      Engine engine = engine();
      var running = CompletableFuture.supplyAsync(() -> failureOf(() -> engine.run(plans)));
      while (db.rows(busyStatements()).size() < 2) {
        assertThat(running).isNotDone();
        Thread.sleep(20);
      }

      assertThat(engine.cancel()).isTrue();

      assertThat(running.get()).hasMessageContaining("stopped");
      assertThat(entries(scratch)).isEmpty();
      while (!db.rows(busyStatements()).isEmpty()) {
        Thread.sleep(20);
      }
    }
  }

  @Nested
  class MySql extends Contract {
    @Override
    String endless() {
      return "BENCHMARK(100000000000, SHA2(id, 512)) = 0";
    }

    @Override
    String busyStatements() {
      return "SELECT 1 FROM information_schema.PROCESSLIST WHERE DB = DATABASE()"
          + " AND ID <> CONNECTION_ID() AND INFO LIKE '%BENCHMARK%' AND TIME > 0";
    }
  }

  @Nested
  class MariaDb extends MySql {
    @Override
    TestDatabase newDatabase() throws Exception {
      return MariaDbServer.shared().newDatabase();
    }
  }

  @Nested
  class Postgres extends Contract {
    @Override
    TestDatabase newDatabase() throws Exception {
      return PostgresServer.shared().newDatabase();
    }

    @Override
    String endless() {
      return "pg_sleep(10000 * id)::text = ''";
    }

    @Override
    String busyStatements() {
      return "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'";
    }
  }

  @Nested
  class PlainJdbc extends Contract {
    @Override
    TestDatabase newDatabase() throws Exception {
      return TestDatabase.h2();
    }

    @Override
    String endless() {
      return "EXISTS (SELECT 1 FROM SYSTEM_RANGE(1, 1000000000000) WHERE MOD(X, 2) = id + 5)";
    }

    @Override
    String busyStatements() {
      return "SELECT 1 FROM information_schema.SESSIONS WHERE SESSION_ID <> SESSION_ID()"
          + " AND EXECUTING_STATEMENT LIKE '%SYSTEM_RANGE%'"
          + " AND EXECUTING_STATEMENT_START < DATEADD(MILLISECOND, -300, CURRENT_TIMESTAMP)";
    }
  }
}
