package io.ladle.engine.db.mysql;

import io.ladle.engine.Progress;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.JdbcDialect;
import io.ladle.engine.db.JdbcReader;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.RowWriter;
import io.ladle.engine.db.Table;
import io.ladle.engine.db.TypeMapping;
import io.ladle.engine.plan.Login;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** MySQL 5.5 and later, through Connector/J. */
public final class MySqlDialect extends JdbcDialect {
  /** The widths of a plain FLOAT, a plain DOUBLE and a computed one. */
  private static final List<Integer> UNFIXED_WIDTHS = Arrays.asList(12, 22, 23);

  @Override
  public Map<String, String> driverSettings() {
    Map<String, String> settings = new HashMap<>();
    // Values arrive as the server's own text, in UTF-8, with no row left out.
    settings.put("characterEncoding", "UTF-8");
    settings.put("characterSetResults", "UTF-8");
    settings.put("tinyInt1isBit", "false");
    settings.put("yearIsDateType", "false");
    settings.put("useServerPrepStmts", "false");
    settings.put("useCursorFetch", "false");
    settings.put("maxRows", "-1");
    // A silent reconnect would lose the session's settings and its transaction.
    settings.put("autoReconnect", "false");
    // The session sets these itself, and reads its own warnings.
    settings.put("netTimeoutForStreamingResults", "0");
    settings.put("jdbcCompliantTruncation", "false");
    settings.putAll(LoadDataWriter.driverSettings());
    return settings;
  }

  @Override
  public void startSession(Connection connection, Login login) throws SQLException {
    try (PreparedStatement statement =
        connection.prepareStatement(
            "SET character_set_results = utf8mb4, sql_select_limit = 18446744073709551615,"
                // A stalled file system must not make the server give up on us.
                + " net_write_timeout = 3600, net_read_timeout = 3600, time_zone = ?")) {
      statement.setString(1, login.timeZone().filter(z -> !z.equals("UTC")).orElse("+00:00"));
      statement.execute();
    }
  }

  @Override
  public Optional<String> timeZoneNote(Connection connection) throws SQLException {
    // Two dates, so that a zone which is UTC only in winter counts as different.
    String differs = "CONVERT_TZ('%1$s', @@session.time_zone, @@global.time_zone) <> '%1$s'";
    try (Statement statement = connection.createStatement();
        ResultSet zones =
            statement.executeQuery(
                "SELECT @@session.time_zone,"
                    + " IF(@@global.time_zone = 'SYSTEM', @@system_time_zone, @@global.time_zone)"
                    + " FROM DUAL WHERE "
                    + String.format(differs, "2024-01-15 12:00:00")
                    + " OR "
                    + String.format(differs, "2024-07-15 12:00:00"))) {
      return zones.next()
          ? Optional.of(
              String.format(
                  "TIMESTAMP values and NOW() were in the zone %s; the server's own zone is %s.",
                  zones.getString(1), zones.getString(2)))
          : Optional.empty();
    }
  }

  /** The driver's metadata calls every column with an expression for its default generated. */
  @Override
  public Map<String, Boolean> columnsOf(Connection connection, Table table) throws SQLException {
    Map<String, Boolean> computed = new LinkedHashMap<>();
    try (Statement statement = connection.createStatement();
        ResultSet columns = statement.executeQuery("SHOW COLUMNS FROM " + table.quotedName())) {
      while (columns.next()) {
        computed.put(columns.getString("Field"), columns.getString("Extra").contains(" GENERATED"));
      }
    }
    return computed;
  }

  @Override
  public Optional<TypeMapping> mappingOf(ResultSetMetaData columns, int index) throws SQLException {
    return MySqlType.of(
        columns.getColumnTypeName(index),
        columns.getPrecision(index),
        hasFixedScale(columns, index));
  }

  /** Whether a FLOAT or DOUBLE was declared with (M,D). Drivers give 0 or 31 if it was not. */
  private static boolean hasFixedScale(ResultSetMetaData columns, int index) throws SQLException {
    int scale = columns.getScale(index);
    return scale == 0 ? !UNFIXED_WIDTHS.contains(columns.getPrecision(index)) : scale < 31;
  }

  @Override
  public int scaleOf(ResultSetMetaData columns, int index, DataType type) throws SQLException {
    switch (type) {
      case FLOAT:
      case DOUBLE:
        return hasFixedScale(columns, index) ? columns.getScale(index) : Column.ANY_SCALE;
      // The driver tells the digits of a second only through the width of the column.
      case TIME:
        return Math.max(0, columns.getPrecision(index) - "-838:59:59.".length());
      case TIMESTAMP:
      case INSTANT:
        return Math.max(0, columns.getPrecision(index) - "2020-01-31 23:59:59.".length());
      default:
        return super.scaleOf(columns, index, type);
    }
  }

  @Override
  public long estimateRows(Connection connection, Query query) throws SQLException {
    try (PreparedStatement statement =
            query.around("EXPLAIN /*!80016 FORMAT=TRADITIONAL */ ", "").prepare(connection);
        ResultSet steps = statement.executeQuery()) {
      long most = 0;
      while (steps.next()) {
        most = Math.max(most, steps.getLong("rows"));
      }
      return most;
    } catch (SQLException e) {
      // Explaining a view takes a right that reading it does not.
      return super.estimateRows(connection, query);
    }
  }

  @Override
  public Optional<byte[]> valueAfter(
      Connection connection, Query query, long skipped, TypeMapping type) throws SQLException {
    try (PreparedStatement statement =
        query.around("", " LIMIT 1 OFFSET " + skipped).prepare(connection)) {
      return valueOf(statement, 0, type);
    }
  }

  @Override
  public BatchReader newReader(
      Connection connection, Query query, List<DbColumn> columns, Progress progress)
      throws SQLException {
    return ConnectorJ.isBehind(connection) && RowPacketReader.canRead(connection)
        ? new RowPacketReader(connection, query, columns, progress)
        : new JdbcReader(connection, query, ConnectorJ.STREAM_ROWS, columns, progress);
  }

  @Override
  public boolean isTransactional(Connection connection, Table table) throws SQLException {
    try (PreparedStatement statement =
        connection.prepareStatement(
            "SELECT 1 FROM information_schema.TABLES JOIN information_schema.ENGINES USING (ENGINE)"
                + " WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? AND TRANSACTIONS <> 'YES'")) {
      statement.setString(1, table.namespace().orElse(""));
      statement.setString(2, table.name());
      try (ResultSet found = statement.executeQuery()) {
        return !found.next();
      }
    }
  }

  @Override
  public RowWriter newWriter(
      Connection connection, Table table, List<DbColumn> columns, int[] inserted, Progress progress)
      throws SQLException {
    try (Statement statement = connection.createStatement()) {
      // Bad values are errors, a key of 0 stays 0, and a backslash escapes. The driver chose its
      // quotes at login, so those stay.
      statement.execute(
          "SET sql_notes = 1, sql_mode = CONCAT('STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO',"
              + " IF(FIND_IN_SET('ANSI_QUOTES', @@sql_mode), ',ANSI_QUOTES', ''))");
    }
    if (omitsMandatoryColumn(connection, table, columns)) {
      // LOAD DATA would store 0 or '' there with no warning. INSERT fails, unless a trigger fills
      // it.
      return new InsertWriter(connection, table, columns, inserted);
    }
    if (ConnectorJ.isBehind(connection)) {
      LoadDataWriter loader = new LoadDataWriter(connection, table, columns, inserted);
      if (loader.isAllowed()) {
        return loader;
      }
      loader.close();
    }
    progress.note(
        "Rows went in as INSERT statements. LOAD DATA is several times faster; it needs"
            + " local_infile=ON on the server and Connector/J 8.0.22 or later.");
    return new InsertWriter(connection, table, columns, inserted);
  }

  private static boolean omitsMandatoryColumn(
      Connection connection, Table table, List<DbColumn> given) throws SQLException {
    List<String> names = Column.names(DbColumn.columns(given));
    try (Statement statement = connection.createStatement();
        ResultSet mandatory =
            statement.executeQuery(
                "SHOW COLUMNS FROM "
                    + table.quotedName()
                    + " WHERE `Null` = 'NO' AND `Default` IS NULL"
                    + " AND Extra NOT LIKE '%auto_increment%' AND Extra NOT LIKE '%GENERATED%'")) {
      while (mandatory.next()) {
        if (!names.contains(mandatory.getString("Field"))) {
          return true;
        }
      }
      return false;
    }
  }
}
