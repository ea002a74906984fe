package io.ladle.engine.format.parquet;

import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.ColumnBatch;
import java.nio.ByteBuffer;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.schema.PrimitiveType;

/** Text, bytes and what is too wide for a long, each held in the PLAIN encoding. */
final class ByteValues implements PageValues {
  /** Adds one cell, which is not NULL. */
  interface Encoding {
    void add(ColumnBatch batch, int row, int column, PlainValues page);
  }

  private final PrimitiveType type;
  private final Encoding encoding;
  private final PlainValues values = new PlainValues();

  ByteValues(PrimitiveType type, Encoding encoding) {
    this.type = type;
    this.encoding = encoding;
  }

  @Override
  public void add(ColumnBatch batch, int column) {
    for (int row = 0; row < batch.rows(); row++) {
      if (!batch.isNull(row, column)) {
        encoding.add(batch, row, column, values);
      }
    }
  }

  @Override
  public int count() {
    return values.count();
  }

  @Override
  public int size() {
    return values.size();
  }

  @Override
  public long memory() {
    return values.memory();
  }

  @Override
  public boolean lookUp(Dictionary dictionary, int[] ids) {
    return dictionary.encode(values, ids);
  }

  @Override
  public Statistics<?> statistics() {
    BinaryBounds bounds = new BinaryBounds(type, values);
    for (int i = 0; i < values.count(); i++) {
      bounds.include(i);
    }
    return bounds.statistics();
  }

  @Override
  public Statistics<?> statistics(Dictionary dictionary, int[] ids) {
    BinaryBounds bounds = new BinaryBounds(type, dictionary.entries());
    boolean[] seen = new boolean[dictionary.entries().count()];
    for (int id : ids) {
      if (!seen[id]) {
        seen[id] = true;
        bounds.include(id);
      }
    }
    return bounds.statistics();
  }

  @Override
  public ByteBuffer drainAfter(ByteVector head) {
    int size = values.drainAfter(head.array(), head.size());
    return ByteBuffer.wrap(values.array(), 0, size);
  }

  @Override
  public void clear() {
    values.truncate(0);
  }
}
