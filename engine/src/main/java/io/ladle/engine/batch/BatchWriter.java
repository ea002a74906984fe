package io.ladle.engine.batch;

import java.io.Closeable;
import java.io.IOException;
import java.util.function.UnaryOperator;

/** One output file. It is complete once {@link #close} has returned. */
public interface BatchWriter extends Closeable {
  /**
   * Writes every row, and keeps no hold on the batch.
   *
   * @throws BadValueException if the file cannot hold a value
   */
  void write(ColumnBatch batch) throws IOException;

  /** Closes a writer whose file will be thrown away. */
  default void abandon() throws IOException {
    close();
  }

  /** Returns a writer that gives this one what {@code step} makes of each batch. */
  default BatchWriter after(UnaryOperator<ColumnBatch> step) {
    BatchWriter next = this;
    return new BatchWriter() {
      @Override
      public void write(ColumnBatch batch) throws IOException {
        next.write(step.apply(batch));
      }

      @Override
      public void abandon() throws IOException {
        next.abandon();
      }

      @Override
      public void close() throws IOException {
        next.close();
      }
    };
  }
}
