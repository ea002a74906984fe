package io.ladle.engine.db;

import io.ladle.engine.Progress;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.ColumnBatch;
import java.io.IOException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Streams a query into batches through {@link ResultSet}. */
public class JdbcReader implements BatchReader {
  /** Bounds a batch of rows that are all NULL or empty, and so take no bytes. */
  private static final int MOST_CELLS = 64 * 1024;

  private final Connection connection;
  private final Statement statement;
  private final ResultSet result;
  private final List<DbColumn> columns;
  private final Progress progress;
  private long rows;
  private boolean finished;

  public JdbcReader(
      Connection connection, Query query, int fetchSize, List<DbColumn> columns, Progress progress)
      throws SQLException {
    this.connection = connection;
    this.columns = columns;
    this.progress = progress;
    statement = query.execute(connection, fetchSize);
    result = statement.getResultSet();
  }

  @Override
  public final boolean read(ColumnBatch batch) throws IOException, SQLException {
    batch.clear();
    while (batch.rows() == 0 && !finished) {
      fill(batch);
    }
    DbColumn.normalize(columns, batch, progress);
    return batch.rows() > 0;
  }

  /** Adds some of the next rows to an empty batch. */
  protected void fill(ColumnBatch batch) throws IOException, SQLException {
    boolean more = true;
    while (more
        && batch.bytes().size() < ColumnBatch.TARGET_BYTES
        && batch.rows() * columns.size() < MOST_CELLS) {
      more = readRow(batch);
    }
  }

  /** Asks the driver for one row, and returns false if there is none left. */
  protected final boolean readRow(ColumnBatch batch) throws SQLException {
    if (!result.next()) {
      finished = true;
      return false;
    }
    copyCells(batch, addRow(batch));
    return true;
  }

  /** Sets every cell of a row from the result's current one. */
  protected void copyCells(ColumnBatch batch, int row) throws SQLException {
    for (int column = 0; column < columns.size(); column++) {
      batch.set(row, column, columns.get(column).mapping().read(result, column + 1));
    }
  }

  protected final ResultSet result() {
    return result;
  }

  protected final int addRow(ColumnBatch batch) {
    return batch.addRow(++rows);
  }

  @Override
  public final void close() throws SQLException {
    if (finished) {
      statement.close();
    } else {
      // Closing a statement can mean reading all the rows that are left.
      connection.abort(Runnable::run);
    }
  }
}
