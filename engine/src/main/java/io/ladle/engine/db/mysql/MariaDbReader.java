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
import org.apache.commons.lang3.reflect.FieldUtils;
import org.jspecify.annotations.Nullable;

/**
 * Takes whole rows from MariaDB's driver, as the server sent them. That driver has no getter for a
 * cell's own text: even {@code getString} passes a DATETIME through the JVM's zone.
 */
final class MariaDbReader extends JdbcReader {
  private final CurrentRow currentRow;

  MariaDbReader(
      Connection connection, Query query, int fetchSize, List<DbColumn> columns, Progress progress)
      throws SQLException {
    super(connection, query, fetchSize, columns, progress);
    currentRow = new CurrentRow(result());
  }

  /** Returns one cell of the current row. */
  static byte @Nullable [] cell(ResultSet result, int index) throws SQLException {
    ColumnBatch cells = new ColumnBatch(result.getMetaData().getColumnCount());
    new CurrentRow(result).copyTo(cells, cells.addRow(1));
    return cells.isNull(0, index - 1) ? null : cells.copy(0, index - 1);
  }

  @Override
  protected void copyCells(ColumnBatch batch, int row) throws SQLException {
    currentRow.copyTo(batch, row);
  }

  /** The buffer that the driver points at each row. Reflection finds it in any class loader. */
  private static final class CurrentRow {
    private final Object buffer;
    private final Method bytes;

    CurrentRow(ResultSet result) throws SQLException {
      try {
        buffer = FieldUtils.readField(result, "rowBuf", true);
        bytes = buffer.getClass().getMethod("buf");
      } catch (ReflectiveOperationException | IllegalArgumentException e) {
        throw unusable(e);
      }
    }

    void copyTo(ColumnBatch batch, int row) throws SQLException {
      int start = batch.bytes().size();
      try {
        batch.bytes().append((byte[]) bytes.invoke(buffer));
      } catch (ReflectiveOperationException e) {
        throw unusable(e);
      }
      TextRow.markCells(batch, row, start, batch.bytes().size());
    }

    private static SQLException unusable(Exception cause) {
      return new SQLException(
          "This version of MariaDB's driver does not give rows as they were sent. Use the one that"
              + " comes with Ladle",
          "0A000",
          cause);
    }
  }
}
