package io.ladle.engine.batch;

import java.io.IOException;
import java.sql.SQLException;
import java.util.function.Consumer;

/** A source of rows: one split of a query, or one file. */
public interface BatchReader extends AutoCloseable {
  /** Replaces the batch's rows with at least one more, or returns false at the end. */
  boolean read(ColumnBatch batch) throws IOException, SQLException;

  @Override
  void close() throws IOException, SQLException;

  /** Returns a reader that applies {@code step} to each batch. */
  default BatchReader then(Consumer<ColumnBatch> step) {
    BatchReader first = this;
    return new BatchReader() {
      @Override
      public boolean read(ColumnBatch batch) throws IOException, SQLException {
        boolean more = first.read(batch);
        if (more) {
          step.accept(batch);
        }
        return more;
      }

      @Override
      public void close() throws IOException, SQLException {
        first.close();
      }
    };
  }

  /** Returns a reader of some of this one's {@code columns}; see {@link ColumnBatch#project}. */
  default BatchReader projected(int columns, int[] origins) {
    BatchReader all = this;
    return new BatchReader() {
      private ColumnBatch whole = new ColumnBatch(columns);

      @Override
      public boolean read(ColumnBatch batch) throws IOException, SQLException {
        whole = whole.on(batch.bytes());
        boolean more = all.read(whole);
        batch.project(whole, origins);
        return more;
      }

      @Override
      public void close() throws IOException, SQLException {
        all.close();
      }
    };
  }
}
