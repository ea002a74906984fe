package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.plan.Login;
import io.ladle.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AfterEach;

/** A source that other sessions change, on a server whose sessions the test can see and kill. */
abstract class LiveSourceFixture extends TransferFixture {
  private final List<Connection> others = new ArrayList<>();

  boolean isPostgres() {
    return db.url().contains("postgresql");
  }

  /** Fills a table; {@code select} is a list of expressions over n = 1..count. */
  void fillRows(String table, int count, String select) throws SQLException {
    if (isPostgres()) {
      db.execute(
          "INSERT INTO %1$s SELECT %3$s FROM generate_series(1, %2$d) n; ANALYZE %1$s"
              .formatted(table, count, select));
    } else if (db.url().contains("mariadb")) {
      db.execute(
          "INSERT INTO %1$s SELECT %3$s FROM (SELECT seq n FROM seq_1_to_%2$d) s; ANALYZE TABLE %1$s"
              .formatted(table, count, select));
    } else {
      fill(table, count, select);
      db.execute("ANALYZE TABLE " + table);
    }
  }

  /** Returns another session of the application's, inside a transaction. */
  TestDatabase transaction() throws SQLException {
    Connection connection = DriverManager.getConnection(db.url(), db.user(), db.password());
    others.add(connection);
    connection.setAutoCommit(false);
    return new TestDatabase(db.url(), db.user(), db.password(), connection);
  }

  @AfterEach
  void closeOthers() throws SQLException {
    for (Connection connection : others) {
      connection.close();
    }
  }

  /** Returns the login of an account that may only read the tables that there are. */
  Login reader() throws SQLException {
    String name = "r" + Long.toHexString(System.nanoTime());
    db.execute(
        isPostgres()
            ? "RESET ROLE; CREATE USER %1$s PASSWORD 'pw'; GRANT SELECT ON ALL TABLES IN SCHEMA public TO %1$s; SET ROLE %2$s"
                .formatted(name, db.user())
            : "CREATE USER %1$s IDENTIFIED BY 'pw'; GRANT SELECT ON * TO %1$s".formatted(name));
    return login().properties(Map.of("user", name, "password", "pw")).build();
  }

  static void await(Callable<Boolean> condition) throws Exception {
    for (long start = System.nanoTime(); !condition.call(); Thread.sleep(2)) {
      assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofSeconds(60));
    }
  }
}
