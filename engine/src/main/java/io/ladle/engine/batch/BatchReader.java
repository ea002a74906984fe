package io.ladle.engine.batch;

import java.io.IOException;
import java.sql.SQLException;

/** A source of rows: one split of a query, or one file. */
public interface BatchReader extends AutoCloseable {
  /** Replaces the batch's rows with at least one more, or returns false at the end. */
  boolean read(ColumnBatch batch) throws IOException, SQLException;

  @Override
  void close() throws IOException, SQLException;
}
