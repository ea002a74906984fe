package io.ladle.engine.db;

import io.ladle.engine.batch.ColumnBatch;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Updates the rows that have the same key, whether or not an index covers it, and inserts the
 * others if it is given a way to. The result is that of taking the rows one by one.
 */
public final class KeyedWriter implements RowWriter {
  private static final String SAVEPOINT = "ladle_upsert";

  private final Connection connection;
  private final JdbcWriter updater;
  private final @Nullable RowWriter inserter;
  private final ColumnBatch unmatched;
  private long withoutMatch;
  private long withSeveralMatches;

  public KeyedWriter(
      Connection connection, Destination destination, int[] key, @Nullable RowWriter inserter)
      throws SQLException {
    this.connection = connection;
    this.inserter = inserter;
    int[] values = ArrayUtils.removeElements(destination.written(), key);
    // With nothing but the key, the statement still has to tell which rows exist.
    String assignments =
        values.length == 0
            ? destination.join(key, "%1$s = %1$s", ", ")
            : destination.join(values, "%s = ?", ", ");
    String sql =
        String.format(
            "UPDATE %s SET %s WHERE %s",
            destination.table().quotedName(),
            assignments,
            destination.join(key, "%s = ?", " AND "));
    updater =
        new JdbcWriter(connection, sql, destination.columns(), ArrayUtils.addAll(values, key));
    unmatched = new ColumnBatch(destination.columns().size());
  }

  @Override
  public void write(ColumnBatch batch, int from, int to) throws SQLException {
    int[] matches = update(batch, from, to);
    unmatched.clear();
    for (int row = from; row < to; row++) {
      withSeveralMatches += matches[row - from] > 1 ? 1 : 0;
      if (matches[row - from] == 0) {
        withoutMatch++;
        unmatched.copyRow(batch, row);
      }
    }
    if (inserter != null && unmatched.rows() > 0) {
      insertNew(inserter, 0, unmatched.rows());
    }
  }

  /**
   * Only the database knows which keys are equal ('a' and 'A'), so it is asked after the insert.
   */
  private void insertNew(RowWriter writer, int from, int to) throws SQLException {
    if (to - from == 1) {
      writer.write(unmatched, from, to);
      return;
    }
    Savepoint before = connection.setSavepoint(SAVEPOINT);
    boolean distinct;
    try {
      writer.write(unmatched, from, to);
      distinct = Arrays.stream(update(unmatched, from, to)).allMatch(count -> count <= 1);
    } catch (SQLException e) {
      if (!SqlErrors.isAboutData(e)) {
        throw e;
      }
      distinct = false;
    }
    if (distinct) {
      Session.release(connection, before);
      return;
    }
    connection.rollback(before);
    Session.release(connection, before);
    for (int row = from; row < to; row++) {
      if (update(unmatched, row, row + 1)[0] == 0) {
        writer.write(unmatched, row, row + 1);
      } else {
        withoutMatch--;
      }
    }
  }

  private int[] update(ColumnBatch batch, int from, int to) throws SQLException {
    int[] matches = updater.execute(batch, from, to);
    if (ArrayUtils.contains(matches, Statement.SUCCESS_NO_INFO)) {
      throw new SQLException("The driver does not tell how many rows an update matched", "0A000");
    }
    return matches;
  }

  @Override
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    if (withoutMatch > 0) {
      notes.add(
          "Records whose key matched no row, "
              + (inserter == null ? "left out: " : "inserted: ")
              + withoutMatch
              + ".");
    }
    if (withSeveralMatches > 0) {
      notes.add("Records that each updated several rows: " + withSeveralMatches + ".");
    }
    return notes;
  }

  @Override
  public void close() throws SQLException {
    updater.close();
    if (inserter != null) {
      inserter.close();
    }
  }
}
