package io.ladle.engine.db.mysql;

import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.db.Cutting;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.DeclaredType;
import io.ladle.engine.db.Destination;
import io.ladle.engine.db.JdbcDialect;
import io.ladle.engine.db.JdbcReader;
import io.ladle.engine.db.LateCommits;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.Rehearsal;
import io.ladle.engine.db.Routine;
import io.ladle.engine.db.RowWriter;
import io.ladle.engine.db.Session;
import io.ladle.engine.db.Snapshots;
import io.ladle.engine.db.Spellings;
import io.ladle.engine.db.Table;
import io.ladle.engine.db.TypeMapping;
import io.ladle.engine.plan.Login;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** MySQL 5.5 and later and MariaDB. {@link MariaDbDialect} is for MariaDB's own driver. */
public class MySqlDialect extends JdbcDialect {

  @Override
  public Map<String, String> driverSettings() {
    Map<String, String> settings = sharedDriverSettings();
    settings.putAll(ConnectorJ.settings());
    return settings;
  }

  static Map<String, String> sharedDriverSettings() {
    Map<String, String> settings = new HashMap<>();
    // Only so that a TINYINT(1) can be told from other integers. Its text is read all the same.
    settings.put("tinyInt1isBit", "true");
    settings.put("transformedBitIsBoolean", "true");
    settings.put("yearIsDateType", "false");
    // Values arrive as the server's own text, and an update counts the rows that it matched.
    settings.put("useServerPrepStmts", "false");
    settings.put("useAffectedRows", "false");
    // The session sets its own mode, and reads its own warnings.
    settings.put("jdbcCompliantTruncation", "false");
    return settings;
  }

  /** Refuses the URLs under which the session's settings would not hold. */
  @Override
  public String urlOf(Login login) {
    String url = login.url();
    if (url.matches("jdbc:[^:]+:(loadbalance|replication):.*")) {
      throw LadleException.usage(
          "Ladle cannot use a URL that moves between servers during a run. Name one server.");
    }
    if ((url + login.properties()).matches("(?s).*connectionCollation=(?!utf8mb4).*")) {
      throw LadleException.usage(
          "connectionCollation would damage text outside its character set. Leave it out, or name one of utf8mb4.");
    }
    for (String setting : driverSettings().keySet()) {
      // Given for one host, in brackets, a setting would win over Ladle's.
      if (url.matches("(?is)[^?]*[(,]\\s*" + setting + "\\s*=.*")) {
        throw LadleException.usage("Ladle sets " + setting + " itself. Take it out of the URL.");
      }
    }
    return url;
  }

  /** The driver's own cancel does nothing once the first rows have come. */
  @Override
  public Session sessionOf(Connection connection) throws SQLException {
    // Behind a balancer, another connection may reach a server where the id is someone else's.
    String server = "CRC32(CONCAT(@@hostname, ':', @@port))";
    try (Statement statement =
            new Query("SELECT " + server + ", CONNECTION_ID()").execute(connection);
        ResultSet own = statement.getResultSet()) {
      own.next();
      Query kill =
          new Query("KILL IF(" + server + " = " + own.getLong(1) + ", " + own.getLong(2) + ", 0)");
      return new Session(connection, other -> kill.run(other.get()));
    }
  }

  @Override
  public void startSession(Connection connection, Login login) throws SQLException {
    try (PreparedStatement statement =
        connection.prepareStatement(
            "SET character_set_results = utf8mb4, sql_select_limit = 18446744073709551615,"
                // A stalled file system must not make the server give up on us.
                + " net_write_timeout = 86400, net_read_timeout = 86400, wait_timeout = 86400,"
                + " time_zone = COALESCE(?, @@session.time_zone)")) {
      String zone = login.timeZone().orElse("+00:00");
      statement.setString(1, zone.equals(Login.SERVER_ZONE) ? null : zone);
      statement.execute();
    }
    useSchema(connection, login);
  }

  @Override
  public void startWriting(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      // Bad values are errors, a key of 0 stays 0, and a backslash escapes. The driver chose its
      // quotes at login, so those stay.
      statement.execute(
          "SET sql_notes = 1, sql_mode = CONCAT('STRICT_ALL_TABLES,NO_AUTO_VALUE_ON_ZERO',"
              + " IF(FIND_IN_SET('ANSI_QUOTES', @@sql_mode), ',ANSI_QUOTES', ''))");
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
  public Optional<TypeMapping> mappingOf(DeclaredType type) {
    return MySqlType.of(type);
  }

  @Override
  public TypeMapping asText() {
    return MySqlType.TEXT;
  }

  @Override
  public Column columnOf(String name, DeclaredType declared, DataType type) {
    return MySqlType.columnOf(name, declared, type);
  }

  /** The cut draws only a note, which a batch of updates does not keep. */
  @Override
  public int lengthLimitOf(DeclaredType declared) {
    return declared.name().equals("VARCHAR") && declared.jdbcType() == Types.VARCHAR
        ? declared.precision()
        : 0;
  }

  @Override
  public long estimateRows(Connection connection, Query query) throws SQLException {
    try (Statement statement = query.around(MySqlCutting.EXPLAIN, "").execute(connection);
        ResultSet steps = statement.getResultSet()) {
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
  public Cutting cutting() {
    return new MySqlCutting();
  }

  @Override
  public Snapshots snapshots() {
    return new MySqlSnapshots(this);
  }

  @Override
  public LateCommits lateCommits() {
    return new MySqlLateCommits(this);
  }

  @Override
  public BatchReader newReader(
      Connection connection, Query query, List<DbColumn> columns, int fetchSize, Progress progress)
      throws SQLException {
    if (MariaDbDriver.made(connection)) {
      return new MariaDbReader(connection, query, fetchSize, columns, progress);
    }
    return ConnectorJ.isBehind(connection) && RowPacketReader.canRead(connection)
        ? new RowPacketReader(connection, query, columns, progress)
        : new JdbcReader(connection, query, ConnectorJ.STREAM_ROWS, columns, progress);
  }

  @Override
  public boolean isTransactional(Connection connection, Table table) throws SQLException {
    try (PreparedStatement statement =
        connection.prepareStatement(
            // A view has no engine, so the tables in its definition are looked at.
            "SELECT 1 FROM information_schema.TABLES t JOIN information_schema.ENGINES USING (ENGINE)"
                + " WHERE TRANSACTIONS <> 'YES' AND TABLE_SCHEMA = ? AND (TABLE_NAME = ? OR"
                + " LOCATE(CONCAT('`', TABLE_NAME, '`'), (SELECT VIEW_DEFINITION"
                + " FROM information_schema.VIEWS v WHERE v.TABLE_SCHEMA = t.TABLE_SCHEMA AND v.TABLE_NAME = ?)))")) {
      statement.setString(3, table.name());
      statement.setString(1, table.namespace().orElse(""));
      statement.setString(2, table.name());
      try (ResultSet found = statement.executeQuery()) {
        return !found.next();
      }
    }
  }

  @Override
  public RowWriter newWriter(Connection connection, Destination destination, Progress progress)
      throws SQLException {
    if (omitsMandatoryColumn(connection, destination)) {
      // LOAD DATA would store 0 or '' there with no warning. INSERT fails, unless a trigger fills
      // it.
      return new InsertWriter(connection, destination);
    }
    LoadDataWriter loader = new LoadDataWriter(connection, destination);
    if (loader.isAllowed()) {
      return loader;
    }
    loader.close();
    progress.note(
        "Rows went in as INSERT statements. LOAD DATA is several times faster; it needs"
            + " local_infile=ON on the server, and Connector/J 8.0.22 or MariaDB's driver 3.0"
            + " or later beside Ladle's own jar.");
    return new InsertWriter(connection, destination);
  }

  /**
   * ON DUPLICATE KEY matches on every unique index, so it serves only if the key is the only one.
   */
  @Override
  public Optional<RowWriter> newUpserter(Connection connection, Destination destination, int[] key)
      throws SQLException {
    Map<String, Set<String>> indexes = new HashMap<>();
    try (Statement statement = connection.createStatement();
        ResultSet parts =
            statement.executeQuery(
                "SHOW INDEX FROM " + destination.table().quotedName() + " WHERE Non_unique = 0")) {
      while (parts.next()) {
        // An index on a prefix of a column matches other rows than the column does.
        String column = parts.getString("Sub_part") == null ? parts.getString("Column_name") : "";
        indexes.computeIfAbsent(parts.getString("Key_name"), name -> new HashSet<>()).add(column);
      }
    }
    Set<String> given =
        Arrays.stream(key)
            .mapToObj(i -> destination.columns().get(i).name())
            .collect(Collectors.toSet());
    return !indexes.isEmpty()
            && indexes.values().stream().allMatch(given::equals)
            && !omitsMandatoryColumn(connection, destination)
        ? Optional.of(InsertWriter.updating(connection, destination, key))
        : Optional.empty();
  }

  /**
   * Plain SQL, since the driver's own form of a call needs the right to read the routine's text.
   * MariaDB's DO would turn a function's errors into warnings.
   */
  @Override
  public String callOf(Routine routine, String arguments) {
    return (routine.isFunction() ? "SET @ladle_result = " : "CALL ")
        + routine.quotedName()
        + arguments;
  }

  @Override
  public Map<String, DeclaredType> parametersOf(Connection connection, Routine routine)
      throws SQLException {
    return RoutineParameters.of(connection, routine);
  }

  @Override
  public RowWriter guard(Connection connection, Destination destination, RowWriter writer)
      throws SQLException {
    return MemberCheck.around(writer, connection, destination);
  }

  private static boolean omitsMandatoryColumn(Connection connection, Destination destination)
      throws SQLException {
    List<String> names = Column.names(DbColumn.columns(destination.columns()));
    try (Statement statement = connection.createStatement();
        ResultSet mandatory =
            statement.executeQuery(
                "SHOW COLUMNS FROM "
                    + destination.table().quotedName()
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

  @Override
  public int displayWidth(ResultSetMetaData columns, int index) throws SQLException {
    return columns.getColumnType(index) == Types.BOOLEAN ? 1 : columns.getColumnDisplaySize(index);
  }

  @Override
  public Rehearsal rehearse(Connection connection, Destination destination, boolean updates)
      throws SQLException {
    return new TemporaryTwin(this, connection, destination, updates);
  }

  @Override
  public Spellings spellingsOf(Connection connection, Destination destination) throws SQLException {
    return MySqlSpellings.of(connection, destination);
  }
}
