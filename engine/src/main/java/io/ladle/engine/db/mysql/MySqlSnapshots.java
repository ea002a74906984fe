package io.ladle.engine.db.mysql;

import io.ladle.engine.Background;
import io.ladle.engine.db.Dialect;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.Snapshots;
import io.ladle.engine.db.Snapshots.Snapshot;
import io.ladle.engine.db.Source;
import io.ladle.engine.db.SqlErrors;
import io.ladle.engine.db.Table;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * MySQL cannot hand a snapshot over, so the readers open theirs while the table is locked against
 * writers. It is only ever a READ lock on one table, which blocks nobody while it waits. A WRITE
 * lock, or one on several tables, can deadlock, and the server then rolls back the application.
 * FLUSH TABLES blocks a table behind a long query even once it is killed.
 */
final class MySqlSnapshots implements Snapshots {
  /** How long one try waits for its lock. */
  private static final long PATIENCE_MILLIS = 200;

  private static final long PAUSE_MILLIS = 100;

  private static final int TRIES = 3;

  /** A lock that timed out, was interrupted or deadlocked. */
  private static final List<Integer> BUSY = Arrays.asList(1205, 1317, 1213);

  private final Dialect dialect;

  MySqlSnapshots(Dialect dialect) {
    this.dialect = dialect;
  }

  @Override
  public Snapshot share(Connection coordinator, List<Connection> readers, List<Source> sources)
      throws SQLException, Unavailable {
    Connection first = readers.get(0);
    NamedTables named = new NamedTables(first, sources, dialect);
    if (named.plain.isPresent()) {
      throw unavailable(readers, "the table " + named.plain.get() + " has no transactions");
    }
    boolean alone = readers.size() == 1 || named.tables.isEmpty();
    if (!alone && named.mayBeIncomplete(first)) {
      throw unavailable(readers, "a stored function may read tables that Ladle cannot lock");
    }
    if (!alone && (named.tables.size() > 1 || named.hasView)) {
      throw unavailable(
          readers, "a lock on several tables or a view could deadlock with the application");
    }
    for (Connection reader : readers) {
      reader.rollback();
      reader.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    }
    if (alone) {
      open(readers);
    } else {
      openTogether(coordinator, readers, named.tables.get(0));
    }
    stopClocks(readers);
    return new Snapshot() {};
  }

  private static void openTogether(Connection coordinator, List<Connection> readers, Table table)
      throws SQLException, Unavailable {
    coordinator.rollback();
    // Otherwise InnoDB takes a lock of its own, with a timeout of its own.
    coordinator.setAutoCommit(true);
    String id = new Query("SELECT CONNECTION_ID()").strings(coordinator).get(0);
    String reason = "other transactions left no moment to lock the table";
    try {
      // If this process stalls, the server ends the session and with it the lock.
      new Query("SET lock_wait_timeout = 1, wait_timeout = 1").run(coordinator);
      for (int attempt = 0; attempt < TRIES; attempt++) {
        if (lock(coordinator, "LOCK TABLES " + table.quotedName() + " READ", readers.get(0), id)) {
          open(readers);
          // Its success also proves that the lock was held throughout.
          new Query("UNLOCK TABLES").run(coordinator);
          if (claim(readers, table)) {
            return;
          }
          break;
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(PAUSE_MILLIS));
      }
    } catch (SQLException e) {
      reason =
          "42000".equals(e.getSQLState())
              ? "the account may not LOCK TABLES"
              : "LOCK TABLES failed (" + SqlErrors.reason(e) + ")";
    } finally {
      coordinator.abort(Runnable::run);
    }
    throw unavailable(readers, reason);
  }

  /** The server's own timeout cannot be less than a second. */
  private static boolean lock(Connection coordinator, String sql, Connection other, String id)
      throws SQLException {
    try (Background<Boolean> locking =
        new Background<>(
            () -> {
              new Query(sql).run(coordinator);
              return true;
            })) {
      if (!locking.endsWithin(PATIENCE_MILLIS)) {
        new Query("KILL QUERY " + Long.parseLong(id)).run(other);
      }
      return locking.get();
    } catch (SQLException e) {
      if (BUSY.contains(e.getErrorCode())) {
        return false;
      }
      throw e;
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  private static void open(List<Connection> readers) throws SQLException {
    // Side by side, so that the lock lasts one round trip however many they are.
    List<Background<Boolean>> opening = new ArrayList<>();
    for (Connection reader : readers) {
      opening.add(
          new Background<>(
              () -> {
                new Query("START TRANSACTION WITH CONSISTENT SNAPSHOT").run(reader);
                return true;
              }));
    }
    opening.forEach(Background::close);
    try {
      for (Background<Boolean> each : opening) {
        each.get();
      }
    } catch (IOException e) {
      throw new AssertionError(e);
    }
  }

  /**
   * Lets every reader use the table now. Later, one could queue behind an ALTER TABLE that itself
   * waits for another reader, and the server would not see that deadlock.
   */
  private static boolean claim(List<Connection> readers, Table table) throws SQLException {
    for (Connection reader : readers) {
      new Query("SET lock_wait_timeout = 1").run(reader);
      try {
        new Query("SELECT 1 FROM " + table.quotedName() + " WHERE 1 = 0").run(reader);
      } catch (SQLException e) {
        if (BUSY.contains(e.getErrorCode())) {
          return false;
        }
        throw e;
      } finally {
        new Query("SET lock_wait_timeout = DEFAULT").run(reader);
      }
    }
    return true;
  }

  /** So that NOW() in the user's SQL is the same for every chunk. */
  private static void stopClocks(List<Connection> readers) throws SQLException {
    String now = new Query("SELECT @@timestamp").strings(readers.get(0)).get(0);
    try {
      for (Connection reader : readers) {
        new Query("SET timestamp = " + new BigDecimal(now).toPlainString()).run(reader);
      }
    } catch (SQLException e) {
      // MariaDB can forbid it.
    }
  }

  private static Unavailable unavailable(List<Connection> readers, String reason)
      throws SQLException {
    for (Connection reader : readers) {
      reader.rollback();
    }
    return new Unavailable(reason);
  }
}
