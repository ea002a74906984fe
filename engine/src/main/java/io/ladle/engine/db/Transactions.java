package io.ladle.engine.db;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** Asks a database what became of a transaction whose commit was not answered. */
public interface Transactions {
  /** For a database that cannot tell. */
  Transactions UNTRACEABLE = new Transactions() {};

  /** Returns an id for the connection's open transaction. */
  default Optional<String> current(Connection connection) throws SQLException {
    return Optional.empty();
  }

  /** Returns nothing unless the answer is certain. Ends the connection's own transaction. */
  default Optional<Boolean> wasCommitted(Connection connection, String id) throws SQLException {
    return Optional.empty();
  }
}
