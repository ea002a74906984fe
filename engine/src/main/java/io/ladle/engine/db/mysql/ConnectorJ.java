package io.ladle.engine.db.mysql;

import java.sql.Connection;
import java.util.HashMap;
import java.util.Map;

/** What is particular to MySQL's own driver. */
final class ConnectorJ {
  /** The fetch size with which the driver streams a result instead of holding all of it. */
  static final int STREAM_ROWS = Integer.MIN_VALUE;

  private ConnectorJ() {}

  static Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    // Values arrive in UTF-8, with no row left out.
    settings.put("characterEncoding", "UTF-8");
    settings.put("characterSetResults", "UTF-8");
    settings.put("useCursorFetch", "false");
    settings.put("maxRows", "-1");
    // A silent reconnect would lose the session's settings and its transaction.
    settings.put("autoReconnect", "false");
    settings.put("secondsBeforeRetrySource", "0");
    settings.put("queriesBeforeRetrySource", "0");
    // The session sets this itself.
    settings.put("netTimeoutForStreamingResults", "0");
    // A batch of updates is one round trip.
    settings.put("rewriteBatchedStatements", "true");
    // A server can answer any query by asking for a file of the client's. These announce LOAD DATA
    // LOCAL at login, yet make the driver refuse every file: none lies under that path.
    settings.put("allowLoadLocalInfile", "false");
    settings.put("allowUrlInLocalInfile", "false");
    settings.put("allowLoadLocalInfileInPath", "/dev/null/no-file-is-served");
    return settings;
  }

  /** False for Connector/J 5.1, another vendor's driver, or a driver in another class loader. */
  static boolean isBehind(Connection connection) {
    try {
      return Class.forName("com.mysql.cj.jdbc.JdbcConnection").isInstance(connection);
    } catch (ClassNotFoundException e) {
      return false;
    }
  }
}
