package io.ladle.engine.db.postgresql;

import io.ladle.engine.db.Query;
import io.ladle.engine.db.Transactions;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.lang3.StringUtils;

/**
 * Traces a transaction by {@code txid_status}. A crash can hand the number of a transaction that it
 * lost to another one. So an id also has the time when the server's statistics began, which a crash
 * or a change of server moves.
 */
final class PostgresTransactions implements Transactions {
  private static final String EPOCH =
      "(SELECT CAST(extract(epoch FROM stats_reset) AS text) FROM pg_stat_bgwriter)";

  /** For a number that the server has not given out yet. */
  private static final String INVALID_PARAMETER = "22023";

  private static final int POLLS = 200;
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  @Override
  public Optional<String> current(Connection connection) throws SQLException {
    Savepoint before = connection.setSavepoint();
    try {
      return ask(connection, new Query("SELECT txid_current() || '@' || " + EPOCH));
    } catch (SQLException e) {
      // Not every server that speaks this protocol has these.
      connection.rollback(before);
      return Optional.empty();
    }
  }

  @Override
  public Optional<Boolean> wasCommitted(Connection connection, String id) throws SQLException {
    try {
      String status = awaitEnd(connection, Long.parseLong(StringUtils.substringBefore(id, "@")));
      if (status.equals("aborted")) {
        return Optional.of(false);
      }
      return ask(connection, new Query("SELECT " + EPOCH))
          .filter(epoch -> status.equals("committed") && id.endsWith("@" + epoch))
          .map(epoch -> true);
    } catch (SQLException e) {
      return INVALID_PARAMETER.equals(e.getSQLState()) ? Optional.of(false) : Optional.empty();
    } finally {
      connection.rollback();
    }
  }

  /** The server may not have noticed yet that its client is gone. A standby may lag. */
  private static String awaitEnd(Connection connection, long number) throws SQLException {
    Query query = new Query("SELECT txid_status(" + number + ") WHERE NOT pg_is_in_recovery()");
    String status = ask(connection, query).orElse("");
    for (int poll = 0; poll < POLLS && status.equals("in progress"); poll++) {
      LockSupport.parkNanos(POLL_NANOS);
      status = ask(connection, query).orElse("");
    }
    return status;
  }

  private static Optional<String> ask(Connection connection, Query query) throws SQLException {
    return query.strings(connection).stream().filter(Objects::nonNull).findFirst();
  }
}
