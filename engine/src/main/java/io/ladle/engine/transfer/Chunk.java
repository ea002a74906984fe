package io.ladle.engine.transfer;

import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.RowHash;
import io.ladle.engine.db.Query;
import java.io.IOException;
import java.sql.SQLException;
import java.util.function.Consumer;

/**
 * One statement's rows. If it is read again, the rows that were written are passed over, once their
 * hashes have shown that they are the same.
 */
final class Chunk {
  final Query query;

  /** Takes rows out of a batch. It is given each row once. */
  final Consumer<ColumnBatch> filter;

  private long written;
  private long writtenSum;

  Chunk(Query query, Consumer<ColumnBatch> filter) {
    this.query = query;
    this.filter = filter;
  }

  /** Returns a reader of the rows that no earlier one has given. */
  BatchReader resuming(BatchReader reader, RowHash hash) {
    return new BatchReader() {
      private long toSkip = written;
      private long skippedSum;

      @Override
      public boolean read(ColumnBatch batch) throws IOException, SQLException {
        boolean more = reader.read(batch);
        if (toSkip > 0) {
          int skipped = (int) Math.min(toSkip, batch.rows());
          skippedSum += sum(batch, skipped);
          toSkip -= skipped;
          if (!more || (toSkip == 0 && skippedSum != writtenSum)) {
            throw new Workers.ReadLost(
                "A connection was lost, and its rows did not come again as they had");
          }
          batch.retainRows(row -> row >= skipped);
        }
        written += batch.rows();
        writtenSum += sum(batch, batch.rows());
        return more;
      }

      private long sum(ColumnBatch batch, int rows) {
        long sum = 0;
        for (int row = 0; row < rows; row++) {
          sum += hash.of(batch, row);
        }
        return sum;
      }

      @Override
      public void close() throws IOException, SQLException {
        reader.close();
      }
    };
  }
}
