package io.ladle.engine.db.postgresql;

import io.ladle.engine.batch.DataType;
import io.ladle.engine.db.Database;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.LateCommits;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.Source;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** PostgreSQL shows no uncommitted row, but it shows every account who holds which lock. */
final class PostgresLateCommits extends LateCommits {
  /** The relations that this transaction has read, and the sequences that they own. */
  private static final String SOURCES =
      "WITH own AS (SELECT relation FROM pg_locks WHERE pid = pg_backend_pid() AND relation >= 16384),"
          + " sources AS (SELECT relation FROM own UNION SELECT objid FROM pg_depend"
          + " WHERE classid = CAST('pg_class' AS regclass) AND refobjid IN (SELECT relation FROM own)) ";

  private static final String OTHERS =
      " datname = current_database() AND a.pid <> pg_backend_pid()";

  @Override
  public boolean areSeen() {
    return true;
  }

  @Override
  public String latestStamp(DataType type) {
    return type == DataType.INSTANT
        ? "statement_timestamp() + INTERVAL '1 second'"
        : "(SELECT max(statement_timestamp() AT TIME ZONE zone) + INTERVAL '1 second' FROM "
            + zonesOf(type)
            + ")";
  }

  /** The driver replaces the server's zone at login, so only that of its log is left to see. */
  private static String zonesOf(DataType type) {
    return "unnest(ARRAY[current_setting('TimeZone')"
        + (type == DataType.INSTANT ? "" : ", 'UTC', current_setting('log_timezone')")
        + "]) zone";
  }

  @Override
  public boolean isRepeated(Connection connection, DbColumn check, byte[] time)
      throws SQLException {
    return !new Query(
            "SELECT 1 FROM CAST("
                + Query.VALUE
                + " AS timestamp) t WHERE CAST(t + INTERVAL '1 hour' AS timestamptz)"
                + " - CAST(t - INTERVAL '61 minutes' AS timestamptz) > INTERVAL '121 minutes'",
            check.mapping(),
            Collections.singletonList(time))
        .strings(connection)
        .isEmpty();
  }

  /**
   * Those that write the source. Since now() is when a transaction began, for a time also those
   * that write anywhere and hide when that was, as other accounts' do.
   */
  @Override
  public Set<String> unseenWriters(Connection connection, Source source, DbColumn check)
      throws SQLException {
    new Query("SELECT pg_stat_clear_snapshot()").run(connection);
    return new TreeSet<>(
        new Query(
                SOURCES
                    + "SELECT COALESCE('process ' || l.pid || '/' || virtualtransaction, 'a prepared transaction/')"
                    + " FROM pg_locks l LEFT JOIN pg_stat_activity a ON a.pid = l.pid"
                    + " WHERE mode = 'RowExclusiveLock' AND relation IN (SELECT relation FROM sources)"
                    + " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
                    // Autovacuum has no user, and takes this lock on indexes.
                    + " AND (l.pid IS NULL OR usesysid IS NOT NULL)"
                    + " AND relation NOT IN (SELECT indexrelid FROM pg_index)"
                    + (check.column().type().isTemporal()
                        ? " OR locktype = 'virtualxid' AND backend_xid IS NOT NULL"
                            + " AND xact_start IS NULL AND usesysid IS NOT NULL AND"
                            + OTHERS
                        : ""))
            .strings(connection));
  }

  /** The start of the oldest transaction that has written, or that is young enough to yet. */
  @Override
  public Optional<byte[]> leastUncommitted(
      Connection connection,
      Database database,
      Source window,
      DbColumn check,
      List<DbColumn> identity,
      byte[] top)
      throws SQLException {
    DataType type = check.column().type();
    if (!type.isTemporal()) {
      return Optional.empty();
    }
    String unit =
        type == DataType.DATE ? "day" : check.column().scale() < 6 ? "second" : "microseconds";
    String sql =
        "SELECT CAST(start AS %3$s) FROM (SELECT min(date_trunc('%4$s', xact_start AT TIME ZONE zone)) AS start"
            + " FROM pg_stat_activity a, %2$s WHERE backend_type = 'client backend' AND"
            + OTHERS
            + " AND (backend_xid IS NOT NULL OR xact_start > statement_timestamp() - INTERVAL '1 minute')"
            // The stamps are not in a zone whose clock is behind the greatest of them.
            + " AND statement_timestamp() AT TIME ZONE zone + INTERVAL '1 second' >= %1$s) oldest"
            + " WHERE start <= %1$s";
    return new Query(
            String.format(
                sql,
                "CAST(" + Query.VALUE + " AS timestamp)",
                zonesOf(type),
                type == DataType.DATE
                    ? "date"
                    : type == DataType.INSTANT ? "timestamptz" : "timestamp",
                unit),
            check.mapping(),
            Arrays.asList(top, top))
        .value(connection, check);
  }
}
