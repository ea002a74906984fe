package io.ladle.engine.db.postgresql;

import static io.ladle.engine.db.postgresql.PostgresType.quote;

import io.ladle.engine.Progress;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.db.Cutting;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.DeclaredType;
import io.ladle.engine.db.Destination;
import io.ladle.engine.db.JdbcDialect;
import io.ladle.engine.db.LateCommits;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.Routine;
import io.ladle.engine.db.RowWriter;
import io.ladle.engine.db.Session;
import io.ladle.engine.db.Snapshots;
import io.ladle.engine.db.Spellings;
import io.ladle.engine.db.Transactions;
import io.ladle.engine.db.TypeMapping;
import io.ladle.engine.plan.Login;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.commons.lang3.StringUtils;
import org.postgresql.PGConnection;

/** PostgreSQL, through pgjdbc. */
public final class PostgresDialect extends JdbcDialect {
  /** The driver logs a URL that it cannot parse, password and all. */
  private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

  static {
    DRIVER_LOG.setLevel(Level.OFF);
  }

  /** The digits after the point that lc_monetary gives to money in this login's sessions. */
  private volatile int moneyScale;

  @Override
  public Map<String, String> driverSettings() {
    Map<String, String> settings = new HashMap<>();
    // Values arrive as the server's own text, and an insert counts its rows.
    settings.put("binaryTransfer", "false");
    settings.put("binaryTransferEnable", "");
    settings.put("binaryTransferDisable", "POINT,BOX");
    settings.put("reWriteBatchedInserts", "false");
    // An error ends the transaction, and a length of 0 means that there is none.
    settings.put("autosave", "never");
    settings.put("unknownLength", "0");
    return settings;
  }

  @Override
  public String urlOf(Login login) {
    return endingInSettings(login.url());
  }

  @Override
  public Session sessionOf(Connection connection) {
    return new Session(connection, other -> ((PGConnection) connection).cancelQuery());
  }

  /** The driver itself holds DateStyle and client_encoding, or breaks the connection. */
  @Override
  public void startSession(Connection connection, Login login) throws SQLException {
    String zone = login.timeZone().orElse("UTC");
    // As a name, +09:00 would mean nine hours west.
    String chosen =
        zone.matches("[-+].*") ? "INTERVAL " + quote(zone) + " HOUR TO MINUTE" : quote(zone);
    try (Statement statement = connection.createStatement()) {
      statement.execute(
          "SET IntervalStyle = postgres; SET extra_float_digits = 3; SET bytea_output = hex;"
              + " SET array_nulls = on; SET xmloption = content;"
              // A stalled file system must not make the server give up on us.
              + " SET idle_in_transaction_session_timeout = 0;"
              // A chunk that is read again must come in the same order.
              + " SET synchronize_seqscans = off;"
              // Only then does a statement that has waited for a lock see what its holder did.
              + " SET default_transaction_isolation = 'read committed';"
              + (zone.equals(Login.SERVER_ZONE) ? "" : " SET TIME ZONE " + chosen));
    }
    moneyScale =
        Integer.parseInt(ask(connection, "SELECT scale(CAST(CAST(0 AS money) AS numeric))"));
    if (login.schema().isPresent()) {
      // The rest of the path stays, for the operators of extensions and the tables of triggers.
      String path = ask(connection, "SHOW search_path");
      useSchema(connection, login);
      ask(
          connection,
          String.format(
              "SELECT set_config('search_path',"
                  + " concat_ws(',', current_setting('search_path'), NULLIF(%s, '')), false)",
              quote(path)));
    }
  }

  private static String ask(Connection connection, String sql) throws SQLException {
    return new Query(sql).strings(connection).get(0);
  }

  /** The driver replaces the server's zone at login, so only that of its log is left to see. */
  @Override
  public Optional<String> timeZoneNote(Connection connection) throws SQLException {
    // Two dates, so that a zone which is UTC only in winter counts as different.
    return new Query(
            "SELECT 'timestamptz values and now() were in the zone ' || current_setting('TimeZone')"
                + " || '; the server keeps its log in ' || current_setting('log_timezone') || '.'"
                + " FROM unnest(CAST('{2024-01-15 12:00, 2024-07-15 12:00}' AS timestamptz[])) t"
                + " WHERE t AT TIME ZONE current_setting('log_timezone') <> CAST(t AS timestamp)")
        .strings(connection).stream().findFirst();
  }

  @Override
  public List<String> databases(Connection connection) throws SQLException {
    return new Query("SELECT datname FROM pg_database WHERE NOT datistemplate ORDER BY 1")
        .strings(connection);
  }

  /** A partition's rows are its parent's too, so it is listed only where the parent is not. */
  @Override
  public List<String> tables(Connection connection) throws SQLException {
    return new Query(
            "SELECT relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace"
                + " WHERE nspname = current_schema() AND relkind IN ('r', 'p') AND NOT EXISTS"
                + " (SELECT 1 FROM pg_inherits JOIN pg_class p ON p.oid = inhparent"
                + " WHERE inhrelid = c.oid AND p.relkind = 'p' AND p.relnamespace = n.oid)"
                + " ORDER BY 1")
        .strings(connection);
  }

  @Override
  public Optional<TypeMapping> mappingOf(DeclaredType type) {
    return Optional.of(PostgresType.of(type));
  }

  @Override
  public TypeMapping asText() {
    return PostgresType.OTHER;
  }

  @Override
  public Column columnOf(String name, DeclaredType declared, DataType type) {
    return PostgresType.of(declared).column(name, declared, moneyScale);
  }

  @Override
  public int lengthLimitOf(DeclaredType declared) {
    return declared.name().equals("varchar") ? declared.precision() : 0;
  }

  @Override
  public long estimateRows(Connection connection, Query query) throws SQLException {
    String top = query.around("EXPLAIN ", "").strings(connection).get(0);
    // The planner's count can pass the range of a long.
    return (long)
        Double.parseDouble(
            StringUtils.substringBefore(StringUtils.substringAfterLast(top, " rows="), " "));
  }

  @Override
  public Cutting cutting() {
    return new PostgresCutting();
  }

  @Override
  public Snapshots snapshots() {
    return new PostgresSnapshots();
  }

  @Override
  public LateCommits lateCommits() {
    return new PostgresLateCommits();
  }

  @Override
  public BatchReader newReader(
      Connection connection, Query query, List<DbColumn> columns, int fetchSize, Progress progress)
      throws SQLException {
    if (!hasCopy(connection)) {
      return super.newReader(connection, query, columns, fetchSize, progress);
    }
    // COPY takes its snapshot before its locks, so a table that is being reloaded would seem empty.
    query.around("SELECT 1 FROM (", "\n) ladle_locking LIMIT 0").run(connection);
    return new CopyReader(connection, query, columns, progress);
  }

  /** False for a driver in another class loader. */
  private static boolean hasCopy(Connection connection) {
    try {
      return Class.forName("org.postgresql.core.BaseConnection").isInstance(connection);
    } catch (ClassNotFoundException e) {
      return false;
    }
  }

  @Override
  public RowWriter newWriter(Connection connection, Destination destination, Progress progress)
      throws SQLException {
    String obstacle =
        hasCopy(connection)
            ? obstacleToCopy(connection, destination)
            : "needs the driver beside Ladle's own jar";
    if (obstacle.isEmpty()) {
      return new CopyWriter(connection, destination);
    }
    progress.note("Rows went in as INSERT statements. COPY is faster, but " + obstacle + ".");
    return super.newWriter(connection, destination, progress);
  }

  private static String obstacleToCopy(Connection connection, Destination destination)
      throws SQLException {
    return ask(
        connection,
        String.format(
            "SELECT CASE WHEN relkind NOT IN ('r', 'p') THEN 'fills only tables'"
                + " WHEN EXISTS (SELECT 1 FROM pg_rewrite WHERE ev_class = c.oid AND ev_type = '3')"
                + " THEN 'would ignore the table''s rules'"
                + " WHEN row_security_active(c.oid) THEN 'does not work under row-level security'"
                + " WHEN %b AND current_setting('lc_monetary') !~ '^(C|POSIX|en_US)([.]|$)'"
                + " THEN 'would read money as lc_monetary spells it' ELSE '' END"
                + " FROM pg_class c WHERE c.oid = CAST(%s AS regclass)",
            destination.columns().stream().anyMatch(c -> c.mapping() == PostgresType.MONEY),
            quote(destination.table().quotedName())));
  }

  @Override
  public RowWriter guard(Connection connection, Destination destination, RowWriter writer)
      throws SQLException {
    boolean inUtc = ask(connection, "SHOW TimeZone").equals("UTC");
    return new AlterationCheck(connection, destination, writer, inUtc);
  }

  /** The files' values go into identity columns too, as they do with COPY. */
  @Override
  public String insertSelect(Destination destination, String query) {
    return super.insertSelect(destination, "OVERRIDING SYSTEM VALUE " + query);
  }

  @Override
  public String callOf(Routine routine, String arguments) {
    return (routine.isFunction() ? "SELECT " : "CALL ") + routine.quotedName() + arguments;
  }

  @Override
  public Transactions transactions() {
    return new PostgresTransactions();
  }

  @Override
  public Spellings spellingsOf(Connection connection, Destination destination) throws SQLException {
    return PostgresSpellings.of(connection, destination);
  }
}
