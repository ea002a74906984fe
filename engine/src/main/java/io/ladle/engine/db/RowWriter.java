package io.ladle.engine.db;

import io.ladle.engine.batch.ColumnBatch;
import java.sql.SQLException;

/** Inserts rows into one table, inside the connection's open transaction. */
public interface RowWriter extends AutoCloseable {
  /**
   * Inserts the rows from {@code from} up to {@code to}.
   *
   * @throws SQLException if the database refused or altered any of them. Others may be in, so the
   *     caller rolls back
   */
  void write(ColumnBatch batch, int from, int to) throws SQLException;

  @Override
  void close() throws SQLException;
}
