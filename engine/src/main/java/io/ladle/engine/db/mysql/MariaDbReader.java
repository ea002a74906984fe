package io.ladle.engine.db.mysql;

import io.ladle.engine.Progress;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.JdbcReader;
import io.ladle.engine.db.Query;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.jspecify.annotations.Nullable;

/**
 * Takes whole rows from MariaDB's driver, as the server sent them. That driver has no getter for a
 * cell's own text: even {@code getString} passes a DATETIME through the JVM's zone.
 */
final class MariaDbReader extends JdbcReader {
  private final Method currentRow;

  MariaDbReader(
      Connection connection, Query query, int fetchSize, List<DbColumn> columns, Progress progress)
      throws SQLException {
    super(connection, query, fetchSize, columns, progress);
    currentRow = currentRowOf(result());
  }

  /** Returns one cell of the current row. */
  static byte @Nullable [] cell(ResultSet result, int index) throws SQLException {
    ColumnBatch cells = new ColumnBatch(result.getMetaData().getColumnCount());
    copyRow(currentRowOf(result), result, cells, cells.addRow(1));
    return cells.isNull(0, index - 1) ? null : cells.copy(0, index - 1);
  }

  @Override
  protected void copyCells(ColumnBatch batch, int row) throws SQLException {
    copyRow(currentRow, result(), batch, row);
  }

  private static Method currentRowOf(ResultSet result) throws SQLException {
    Method method = MethodUtils.getMatchingMethod(result.getClass(), "getCurrentRowData");
    if (method == null) {
      throw new SQLException(
          "This version of MariaDB's driver does not give rows as they were sent. Use the one that"
              + " comes with Ladle",
          "0A000");
    }
    method.setAccessible(true);
    return method;
  }

  private static void copyRow(Method currentRow, ResultSet result, ColumnBatch batch, int row)
      throws SQLException {
    int start = batch.bytes().size();
    try {
      batch.bytes().append((byte[]) currentRow.invoke(result));
    } catch (ReflectiveOperationException e) {
      throw new SQLException("MariaDB's driver did not give the row", e);
    }
    TextRow.markCells(batch, row, start, batch.bytes().size());
  }
}
