package io.ladle.engine.db;

import io.ladle.engine.batch.ColumnBatch;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;

/** Writes rows into one table, inside the connection's open transaction. */
public interface RowWriter extends AutoCloseable {
  /**
   * Writes the rows from {@code from} up to {@code to}.
   *
   * @throws SQLException if the database refused or altered any of them. Others may be in, so the
   *     caller rolls back
   */
  void write(ColumnBatch batch, int from, int to) throws SQLException;

  /** Returns what the user should know about the rows that were written. */
  default List<String> notes() {
    return Collections.emptyList();
  }

  @Override
  void close() throws SQLException;
}
