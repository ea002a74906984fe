package io.ladle.engine.db.mysql;

import java.io.InputStream;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Wrapper;
import java.util.HashMap;
import java.util.Map;

/** What is particular to MariaDB's own driver. */
final class MariaDbDriver {
  private MariaDbDriver() {}

  /** Whether this connection or result is that driver's, in whichever class loader. */
  static boolean made(Wrapper object) {
    return object.getClass().getName().startsWith("org.mariadb.");
  }

  static Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    // This only announces LOAD DATA LOCAL. With it or without, the driver opens no file unless the
    // statement names it, and never while it has a stream.
    settings.put("allowLocalInfile", "true");
    // Bulk statements and replays count no rows and keep no warnings.
    settings.put("useBulkStmts", "false");
    settings.put("useBulkStmtsForInserts", "false");
    settings.put("rewriteBatchedStatements", "false");
    settings.put("transactionReplay", "false");
    return settings;
  }

  /** False for another driver, for 2.x, and for one in another class loader. */
  static boolean takesStream(Statement statement) {
    try {
      return Class.forName("org.mariadb.jdbc.Statement").isInstance(statement);
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  /** Gives the statement's next LOAD DATA LOCAL its content. */
  static void serve(Statement statement, InputStream content) throws SQLException {
    ((org.mariadb.jdbc.Statement) statement).setLocalInfileInputStream(content);
  }
}
