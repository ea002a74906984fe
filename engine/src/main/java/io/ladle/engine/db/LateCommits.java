package io.ladle.engine.db;

import io.ladle.engine.batch.DataType;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a database shows, to an account with no special right, of rows that are still to be
 * committed. As it stands, nothing.
 */
public class LateCommits {
  /** Whether the other methods see anything. */
  public boolean areSeen() {
    return false;
  }

  /** Returns SQL for the latest time that a row stamped now could have, in any likely zone. */
  public String latestStamp(DataType type) {
    return "CURRENT_TIMESTAMP";
  }

  /** Whether a clock change makes a time in the session's zone, or one near it, two instants. */
  public boolean isRepeated(Connection connection, DbColumn check, byte[] time)
      throws SQLException {
    return false;
  }

  /**
   * Names the transactions or statements under way that may commit a row with any value in the
   * check column. The connection's transaction has read the source.
   */
  public Set<String> unseenWriters(Connection connection, Source source, DbColumn check)
      throws SQLException {
    return Collections.emptySet();
  }

  /**
   * Returns the least value, up to {@code top}, that any other transaction under way may commit.
   *
   * @param window the rows up to {@code top}
   * @param identity the columns that, with the check column, tell one row from another
   */
  public Optional<byte[]> leastUncommitted(
      Connection connection,
      Database database,
      Source window,
      DbColumn check,
      List<DbColumn> identity,
      byte[] top)
      throws IOException, SQLException {
    return Optional.empty();
  }
}
