package io.ladle.engine.db;

import io.ladle.engine.batch.ColumnBatch;
import java.sql.Connection;
import java.sql.DataTruncation;
import java.sql.PreparedStatement;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.DateTimeException;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;

/** Runs a prepared statement for each row, in batches. */
public final class JdbcWriter implements RowWriter {
  private final PreparedStatement statement;
  private final List<DbColumn> columns;
  private final int[] bound;
  private boolean inserts;

  /** {@code bound} names the batch's column for each of the statement's parameters. */
  public JdbcWriter(Connection connection, String sql, List<DbColumn> columns, int[] bound)
      throws SQLException {
    this.columns = columns;
    this.bound = bound.clone();
    statement =
        sql.startsWith("{") ? connection.prepareCall(sql) : connection.prepareStatement(sql);
  }

  /** Returns a writer that fails if the statement leaves out a row. */
  static JdbcWriter inserting(
      Connection connection, String sql, List<DbColumn> columns, int[] bound) throws SQLException {
    JdbcWriter writer = new JdbcWriter(connection, sql, columns, bound);
    writer.inserts = true;
    return writer;
  }

  @Override
  public void write(ColumnBatch batch, int from, int to) throws SQLException {
    int[] changed = execute(batch, from, to);
    if (inserts && ArrayUtils.contains(changed, 0)) {
      throw SqlErrors.notStored();
    }
  }

  /** As {@link #write}, and returns how many rows each one changed. */
  public int[] execute(ColumnBatch batch, int from, int to) throws SQLException {
    statement.clearBatch();
    statement.clearWarnings();
    for (int row = from; row < to; row++) {
      for (int i = 0; i < bound.length; i++) {
        bind(i + 1, batch, row, bound[i]);
      }
      statement.addBatch();
    }
    int[] changed = statement.executeBatch();
    for (SQLWarning w = statement.getWarnings(); w != null; w = w.getNextWarning()) {
      if (w instanceof DataTruncation) {
        throw w;
      }
    }
    return changed;
  }

  private void bind(int parameter, ColumnBatch batch, int row, int column) throws SQLException {
    DbColumn target = columns.get(column);
    if (batch.isNull(row, column)) {
      target.mapping().bindNull(statement, parameter, target.column().jdbcType());
      return;
    }
    try {
      target.mapping().bind(statement, parameter, batch.copy(row, column));
    } catch (DateTimeException | NumberFormatException e) {
      throw new SQLDataException(
          "Value out of range for column '" + target.name() + "'", "22003", e);
    }
  }

  @Override
  public void close() throws SQLException {
    statement.close();
  }
}
