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

  /** Within every database's limits on parameters and on the depth of a condition. */
  private static final int VALUES_A_QUERY = 500;

  private final Connection connection;
  private final Destination destination;
  private final int[] key;
  private final JdbcWriter updater;
  private final @Nullable RowWriter inserter;
  private final boolean rollsBack;
  private long withoutMatch;
  private long withSeveralMatches;

  /** For a table that does not roll back, rows are inserted one by one. */
  public KeyedWriter(
      Connection connection,
      Destination destination,
      int[] key,
      @Nullable RowWriter inserter,
      boolean rollsBack)
      throws SQLException {
    this.connection = connection;
    this.destination = destination;
    this.key = key.clone();
    this.inserter = inserter;
    this.rollsBack = rollsBack;
    int[] values = ArrayUtils.removeElements(destination.written(), key);
    // With nothing but the key, the statement still has to tell which rows exist.
    String assignments =
        values.length == 0
            ? destination.join(key, "%1$s = %1$s", ", ")
            : destination.join(values, "%s = %s", ", ");
    String sql =
        String.format(
            "UPDATE %s SET %s WHERE %s",
            destination.table().quotedName(),
            assignments,
            destination.join(key, "%s = %s", " AND "));
    updater =
        new JdbcWriter(connection, sql, destination.columns(), ArrayUtils.addAll(values, key));
  }

  @Override
  public void write(ColumnBatch batch, int from, int to) throws SQLException {
    int[] matches = updater.execute(batch, from, to);
    if (ArrayUtils.contains(matches, Statement.SUCCESS_NO_INFO)) {
      throw new SQLException("The driver does not tell how many rows an update matched", "0A000");
    }
    ColumnBatch unmatched = new ColumnBatch(batch.columns());
    for (int row = from; row < to; row++) {
      withSeveralMatches += matches[row - from] > 1 ? 1 : 0;
      if (matches[row - from] == 0) {
        unmatched.copyRow(batch, row);
      }
    }
    int rows = unmatched.rows();
    if (inserter != null && rows > 1 && !rollsBack) {
      for (int row = 0; row < rows; row++) {
        write(unmatched, row, row + 1);
      }
    } else if (inserter == null || rows == 0 || insertedAsDistinct(inserter, unmatched)) {
      withoutMatch += rows;
    } else {
      write(unmatched, 0, rows / 2);
      write(unmatched, rows / 2, rows);
    }
  }

  /**
   * Inserts the rows, and takes them out again if two have one key. Only the database knows which
   * keys are equal ('a' and 'A'), so it is asked after the insert.
   */
  private boolean insertedAsDistinct(RowWriter writer, ColumnBatch rows) throws SQLException {
    if (rows.rows() == 1) {
      writer.write(rows, 0, 1);
      return true;
    }
    Savepoint before = connection.setSavepoint(SAVEPOINT);
    boolean distinct = true;
    try {
      writer.write(rows, 0, rows.rows());
      int step = Math.max(1, VALUES_A_QUERY / key.length);
      for (int from = 0; distinct && from < rows.rows(); from += step) {
        distinct = !anyKeyRepeats(rows, from, Math.min(rows.rows(), from + step));
      }
    } catch (SQLException e) {
      if (!SqlErrors.isAboutData(e)) {
        throw e;
      }
      distinct = false;
    }
    if (!distinct) {
      connection.rollback(before);
    }
    Session.release(connection, before);
    return distinct;
  }

  /** Asks with a query: an update would fire the table's triggers on rows that are new. */
  private boolean anyKeyRepeats(ColumnBatch batch, int from, int to) throws SQLException {
    List<TypeMapping> types = new ArrayList<>();
    List<byte[]> values = new ArrayList<>();
    for (int row = from; row < to; row++) {
      if (!hasNullKey(batch, row)) {
        for (int column : key) {
          types.add(destination.columns().get(column).mapping());
          values.add(batch.copy(row, column));
        }
      }
    }
    if (values.isEmpty()) {
      return false;
    }
    int count = values.size() / key.length;
    String names = destination.join(key, "%s", ", ");

    String sql =
        String.format(
            "SELECT 1 FROM %s WHERE %s GROUP BY %s HAVING COUNT(*) > 1",
            destination.table().quotedName(), destination.amongValues(key, count), names);
    return !new Query(sql, types, values).strings(connection).isEmpty();
  }

  private boolean hasNullKey(ColumnBatch batch, int row) {
    return Arrays.stream(key).anyMatch(column -> batch.isNull(row, column));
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
