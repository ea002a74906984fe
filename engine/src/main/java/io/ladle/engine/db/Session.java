package io.ladle.engine.db;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.function.Supplier;

/** A connection whose end takes with it whatever was not committed. */
public final class Session implements AutoCloseable {
  private final Connection connection;
  private final Canceller canceller;
  private volatile boolean closed;

  public Session(Connection connection, Canceller canceller) {
    this.connection = connection;
    this.canceller = canceller;
  }

  public Connection connection() {
    return connection;
  }

  /** Frees a savepoint, where the driver can. */
  public static void release(Connection connection, Savepoint savepoint) {
    try {
      connection.releaseSavepoint(savepoint);
    } catch (SQLException e) {
      // It then lasts until the transaction ends.
    }
  }

  void cancelStatement(Supplier<Connection> other) {
    try {
      if (!closed) {
        canceller.cancel(other);
      }
    } catch (SQLException e) {
      // The server ends it once it finds the connection broken.
    }
  }

  /** Breaks the connection under a thread that may be blocked on it. */
  public void abort() {
    try {
      connection.abort(Runnable::run);
    } catch (SQLException | AbstractMethodError e) {
      // With such a driver, the thread stops at its next batch instead.
    }
  }

  /** Never fails: the run's outcome was settled before. */
  @Override
  public void close() {
    try (Connection closing = connection) {
      // Some drivers commit on close.
      closing.rollback();
    } catch (SQLException e) {
      // A connection that is already broken has been rolled back by its server.
    }
    closed = true;
  }
}
