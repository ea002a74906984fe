package io.ladle.engine.db;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.Supplier;

/**
 * Makes the server end the statement that a session is running. Breaking the connection does not:
 * most servers notice that only when they next have something to send.
 */
public interface Canceller {
  /** {@code other} gives a connection of the same account, which the caller closes. */
  void cancel(Supplier<Connection> other) throws SQLException;
}
