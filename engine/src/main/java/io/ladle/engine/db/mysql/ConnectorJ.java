package io.ladle.engine.db.mysql;

import java.sql.Connection;

/** Tells whether the fast paths, which reach below JDBC, can be used. */
final class ConnectorJ {
  /** The fetch size with which the driver streams a result instead of holding all of it. */
  static final int STREAM_ROWS = Integer.MIN_VALUE;

  private ConnectorJ() {}

  /** False for Connector/J 5.1, another vendor's driver, or a driver in another class loader. */
  static boolean isBehind(Connection connection) {
    try {
      return Class.forName("com.mysql.cj.jdbc.JdbcConnection").isInstance(connection);
    } catch (ClassNotFoundException e) {
      return false;
    }
  }
}
