package io.ladle.engine.db.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.Background;
import io.ladle.engine.Digest;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.db.Database;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Dialect;
import io.ladle.engine.db.LateCommits;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.Session;
import io.ladle.engine.db.Source;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** A row is in flight if READ UNCOMMITTED shows it, and a snapshot from just before does not. */
final class MySqlLateCommits extends LateCommits {
  /** For a statement that has its id or its time, and is about to write its row. */
  private static final long SETTLING_MILLIS = 50;

  private final Dialect dialect;

  MySqlLateCommits(Dialect dialect) {
    this.dialect = dialect;
  }

  @Override
  public boolean areSeen() {
    return true;
  }

  @Override
  public String latestStamp(DataType type) {
    return (type == DataType.INSTANT
            ? "NOW()"
            : "GREATEST(NOW(), UTC_TIMESTAMP(), CONVERT_TZ(UTC_TIMESTAMP(), '+00:00', @@global.time_zone))")
        + " + INTERVAL 1 SECOND";
  }

  @Override
  public boolean isRepeated(Connection connection, DbColumn check, byte[] time)
      throws SQLException {
    return !new Query(
            String.format(
                "SELECT 1 FROM DUAL WHERE UNIX_TIMESTAMP(%1$s + INTERVAL 1 HOUR)"
                    + " - UNIX_TIMESTAMP(%1$s - INTERVAL 1 HOUR) > 7200",
                Query.VALUE),
            check.mapping(),
            Arrays.asList(time, time))
        .strings(connection)
        .isEmpty();
  }

  /**
   * A statement that waits for a lock has its id and its time, but no row to be seen. The list has
   * the account's own statements, and with PROCESS everyone's.
   */
  @Override
  public Set<String> unseenWriters(Connection connection, Source source, DbColumn check)
      throws SQLException {
    Map<String, String> running = new HashMap<>();
    try (Statement statement = new Query("SHOW FULL PROCESSLIST").execute(connection);
        ResultSet sessions = statement.getResultSet()) {
      while (sessions.next()) {
        String sql = StringUtils.left(StringUtils.defaultString(sessions.getString("Info")), 2000);
        if (sql.matches("(?is)\\s*(/\\*.*?\\*/\\s*)?(insert|update|replace|load)\\b.*")) {
          running.put("connection " + sessions.getLong("Id") + "/" + Digest.of(sql), sql);
        }
      }
    }
    NamedTables named =
        running.isEmpty()
            ? null
            : new NamedTables(connection, Collections.singletonList(source), dialect);
    // Which tables a view reads may be hidden from this account.
    if (named != null && !named.hasView) {
      String names =
          named.tables.stream()
              .map(table -> Pattern.quote(table.name()))
              .collect(Collectors.joining("|", "(?iU)(?<![\\w$])(", ")(?![\\w$])"));
      running.values().removeIf(Pattern.compile(names).asPredicate().negate());
    }
    return running.keySet();
  }

  @Override
  public Optional<byte[]> leastUncommitted(
      Connection connection,
      Database database,
      Source window,
      DbColumn check,
      List<DbColumn> identity,
      byte[] top)
      throws IOException, SQLException {
    long settled = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(SETTLING_MILLIS);
    StringJoiner hash = new StringJoiner(", ", "CRC32(CONCAT_WS(',', ", "))");
    hash.add(check.quotedName());
    // One by one, since their character sets may not mix.
    identity.forEach(column -> hash.add("IFNULL(CRC32(" + column.quotedName() + "), '')"));
    try (Session session = database.connect()) {
      Connection dirty = session.connection();
      dirty.setTransactionIsolation(Connection.TRANSACTION_READ_UNCOMMITTED);
      LockSupport.parkNanos(settled - System.nanoTime());
      connection.rollback();
      new Query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ").run(connection);
      new Query("START TRANSACTION WITH CONSISTENT SNAPSHOT").run(connection);
      Query summary = window.select("CONCAT_WS(',', COUNT(*), SUM(" + hash + "))");
      try (Background<List<String>> all = new Background<>(() -> summary.strings(dirty))) {
        if (summary.strings(connection).equals(all.get())) {
          return Optional.empty();
        }
      }
      Query rows =
          window
              .select(check.selection() + ", " + hash)
              .around("", " ORDER BY " + check.quotedName());
      try (Groups committed = new Groups(connection, rows, check);
          Groups written = new Groups(dirty, rows, check)) {
        return firstWithMore(written, committed);
      }
    }
  }

  private static Optional<byte[]> firstWithMore(Groups written, Groups committed)
      throws SQLException {
    boolean more = committed.next();
    while (written.next()) {
      while (more && committed.compareTo(written) < 0) {
        more = committed.next();
      }
      if (!more || committed.compareTo(written) > 0 || !committed.includes(written)) {
        // A zero date is in no later window, so waiting for it would gain nothing.
        if (written.isValid()) {
          return Optional.of(written.value.getBytes(UTF_8));
        }
      }
    }
    return Optional.empty();
  }

  /** Streams the hashes of rows, all those with one value at a time. */
  private static final class Groups implements AutoCloseable {
    private final Statement statement;
    private final ResultSet rows;
    private final DbColumn check;
    private boolean more;
    private int[] hashes = new int[1];
    private int count;
    String value = "";

    Groups(Connection connection, Query query, DbColumn check) throws SQLException {
      this.check = check;
      statement =
          query.execute(connection, MariaDbDriver.made(connection) ? 1000 : ConnectorJ.STREAM_ROWS);
      rows = statement.getResultSet();
      more = rows.next();
    }

    boolean next() throws SQLException {
      if (!more) {
        return false;
      }
      byte[] first = check.mapping().read(rows, 1);
      value = new String(Objects.requireNonNull(first), UTF_8);
      count = 0;
      do {
        hashes = count < hashes.length ? hashes : Arrays.copyOf(hashes, 2 * count);
        hashes[count++] = (int) rows.getLong(2);
        more = rows.next();
      } while (more && Arrays.equals(first, check.mapping().read(rows, 1)));
      Arrays.sort(hashes, 0, count);
      return true;
    }

    boolean isValid() {
      return check.normalized(value.getBytes(UTF_8)) != null;
    }

    int compareTo(Groups other) {
      return check.column().type().isTemporal()
          ? value.compareTo(other.value)
          : new BigDecimal(value).compareTo(new BigDecimal(other.value));
    }

    boolean includes(Groups other) {
      int found = 0;
      for (int i = 0; i < count && found < other.count; i++) {
        found += hashes[i] == other.hashes[found] ? 1 : 0;
      }
      return found == other.count;
    }

    @Override
    public void close() throws SQLException {
      statement.close();
    }
  }
}
