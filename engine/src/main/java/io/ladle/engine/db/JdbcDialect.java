package io.ladle.engine.db;

import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.plan.Login;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** Any database, through standard JDBC and nothing else. */
public class JdbcDialect implements Dialect {

  @Override
  public Map<String, String> driverSettings() {
    return Collections.emptyMap();
  }

  @Override
  public String urlOf(Login login) {
    return login.url();
  }

  /** For a driver that puts its URL above its properties, and takes the last of two settings. */
  protected final String endingInSettings(String url) {
    StringJoiner settings = new StringJoiner("&", url.contains("?") ? "&" : "?", "");
    driverSettings().forEach((name, value) -> settings.add(name + "=" + value));
    return url + settings;
  }

  @Override
  public Session sessionOf(Connection connection) throws SQLException {
    return TrackedStatements.sessionOf(connection);
  }

  @Override
  public void startSession(Connection connection, Login login) throws SQLException {
    if (login.timeZone().filter(zone -> !zone.equals(Login.SERVER_ZONE)).isPresent()) {
      throw LadleException.usage("A time zone cannot be chosen for this database: it is UTC.");
    }
    useSchema(connection, login);
  }

  protected static void useSchema(Connection connection, Login login) throws SQLException {
    if (login.schema().isPresent()) {
      new Catalog(connection).use(login.schema().get());
    }
  }

  @Override
  public void startWriting(Connection connection) throws SQLException {}

  @Override
  public List<String> databases(Connection connection) throws SQLException {
    return Catalog.strings(connection.getMetaData().getCatalogs(), "TABLE_CAT");
  }

  @Override
  public List<String> tables(Connection connection) throws SQLException {
    return new Catalog(connection).tables();
  }

  @Override
  public Optional<String> timeZoneNote(Connection connection) throws SQLException {
    return Optional.empty();
  }

  @Override
  public Map<String, Boolean> columnsOf(Connection connection, Table table) throws SQLException {
    return new Catalog(connection).columnsOf(table);
  }

  @Override
  public Optional<TypeMapping> mappingOf(DeclaredType type) {
    return JdbcType.of(type.jdbcType(), type.precision());
  }

  @Override
  public TypeMapping asText() {
    return JdbcType.TEXT;
  }

  @Override
  public Column columnOf(String name, DeclaredType declared, DataType type) {
    switch (type) {
      case INTEGER:
        // Some databases' TINYINT has no sign.
        boolean small =
            declared.jdbcType() == Types.TINYINT || declared.jdbcType() == Types.SMALLINT;
        int bits =
            small ? Short.SIZE : declared.jdbcType() == Types.INTEGER ? Integer.SIZE : Long.SIZE;
        return Column.of(name, type, bits, 0);
      case DECIMAL:
        boolean floating = declared.precision() == 0 || declared.name().equals("DECFLOAT");
        return floating
            ? Column.of(name, type)
            : Column.of(name, type, declared.precision(), declared.scale());
      default:
        return type.hasTimeOfDay()
            ? Column.of(name, type, 0, declared.scale())
            : Column.of(name, type);
    }
  }

  @Override
  public int lengthLimitOf(DeclaredType declared) {
    return 0;
  }

  @Override
  public long estimateRows(Connection connection, Query query) throws SQLException {
    return count(connection, query);
  }

  public static long count(Connection connection, Query query) throws SQLException {
    try (Statement statement =
            query.around("SELECT COUNT(*) FROM (", ") ladle_count").execute(connection);
        ResultSet result = statement.getResultSet()) {
      result.next();
      return result.getLong(1);
    }
  }

  @Override
  public Cutting cutting() {
    return new Cutting();
  }

  @Override
  public Snapshots snapshots() {
    return Snapshots.NONE;
  }

  @Override
  public LateCommits lateCommits() {
    return new LateCommits();
  }

  @Override
  public BatchReader newReader(
      Connection connection, Query query, List<DbColumn> columns, int fetchSize, Progress progress)
      throws SQLException {
    return new JdbcReader(connection, query, fetchSize, columns, progress);
  }

  @Override
  public boolean isTransactional(Connection connection, Table table) throws SQLException {
    return connection.getMetaData().supportsTransactions();
  }

  @Override
  public RowWriter newWriter(Connection connection, Destination destination, Progress progress)
      throws SQLException {
    int[] written = destination.written();
    String sql =
        insertSelect(destination, "VALUES (" + destination.join(written, "%2$s", ", ") + ")");
    return JdbcWriter.inserting(connection, sql, destination.columns(), written);
  }

  @Override
  public Optional<RowWriter> newUpserter(Connection connection, Destination destination, int[] key)
      throws SQLException {
    return Optional.empty();
  }

  @Override
  public RowWriter guard(Connection connection, Destination destination, RowWriter writer)
      throws SQLException {
    return writer;
  }

  @Override
  public String insertSelect(Destination destination, String query) {
    return "INSERT INTO " + destination.quotedTableAndColumns() + " " + query;
  }

  @Override
  public Map<String, DeclaredType> parametersOf(Connection connection, Routine routine)
      throws SQLException {
    return routine.describe(connection);
  }

  @Override
  public String callOf(Routine routine, String arguments) {
    return "{call " + routine.quotedName() + arguments + "}";
  }

  @Override
  public Transactions transactions() {
    return Transactions.UNTRACEABLE;
  }

  @Override
  public Rehearsal rehearse(Connection connection, Destination destination, boolean updates)
      throws SQLException {
    throw Rehearsal.impossible(destination.table(), "Ladle knows no way on this database");
  }

  @Override
  public Spellings spellingsOf(Connection connection, Destination destination) throws SQLException {
    return new Spellings(destination);
  }
}
