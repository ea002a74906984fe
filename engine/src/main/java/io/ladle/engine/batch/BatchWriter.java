package io.ladle.engine.batch;

import java.io.Closeable;
import java.io.IOException;

/** One output file. It is complete once {@link #close} has returned. */
public interface BatchWriter extends Closeable {
  /**
   * Writes every row, and keeps no hold on the batch.
   *
   * @throws BadValueException if the file cannot hold a value
   */
  void write(ColumnBatch batch) throws IOException;
}
