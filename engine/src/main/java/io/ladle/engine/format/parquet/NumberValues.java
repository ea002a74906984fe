package io.ladle.engine.format.parquet;

import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.CellReading;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;

/** Values of at most eight bytes, each held as a long: floating-point numbers by their bits. */
final class NumberValues implements PageValues {
  private final Column column;
  private final PrimitiveType type;
  private final int width;
  private long[] values = new long[0];
  private int count;

  NumberValues(Column column, PrimitiveType type, int width) {
    this.column = column;
    this.type = type;
    this.width = width;
  }

  @Override
  public void add(ColumnBatch batch, int at) {
    if (values.length - count < batch.rows()) {
      values = Arrays.copyOf(values, count + count / 2 + batch.rows());
    }
    DataType kind = column.type();
    int scale = kind == DataType.DECIMAL ? column.scale() : 0;
    for (int row = 0; row < batch.rows(); row++) {
      if (!batch.isNull(row, at)) {
        values[count++] = read(batch, row, at, kind, scale);
      }
    }
  }

  private static long read(ColumnBatch batch, int row, int at, DataType kind, int scale) {
    if (kind == DataType.INTEGER || kind == DataType.DECIMAL) {
      return CellReading.unscaled(batch, row, at, scale);
    }
    switch (kind) {
      case BOOLEAN:
        return CellReading.toBoolean(batch, row, at) ? 1 : 0;
      case FLOAT:
        return Float.floatToIntBits((float) CellReading.toDouble(batch, row, at));
      case DOUBLE:
        return Double.doubleToLongBits(CellReading.toDouble(batch, row, at));
      case DATE:
        return CellReading.epochDay(batch, row, at);
      default:
        return CellReading.epochMicro(batch, row, at);
    }
  }

  @Override
  public int count() {
    return count;
  }

  @Override
  public int size() {
    return count * width;
  }

  @Override
  public long memory() {
    return (long) Long.BYTES * values.length;
  }

  @Override
  public boolean ascend() {
    return IntStream.range(1, count).allMatch(i -> values[i - 1] <= values[i]);
  }

  @Override
  public boolean lookUp(Dictionary dictionary, int[] ids) {
    return dictionary.encode(values, width, this::plain, ids);
  }

  /** Returns a number whose lowest bytes, lowest first, are the value's in PLAIN. */
  private long plain(long value) {
    return column.type() == DataType.DECIMAL
        ? Long.reverseBytes(value << ((Long.BYTES - width) * Byte.SIZE))
        : value;
  }

  @Override
  public Statistics<?> statistics() {
    Statistics<?> statistics = Statistics.createStats(type);
    if (column.type() == DataType.FLOAT || column.type() == DataType.DOUBLE) {
      // Their bits are in another order.
      Arrays.stream(values, 0, count).forEach(value -> note(value, statistics));
    } else if (count > 0) {
      long least = values[0];
      long greatest = least;
      for (int i = 1; i < count; i++) {
        least = Math.min(least, values[i]);
        greatest = Math.max(greatest, values[i]);
      }
      note(least, statistics);
      note(greatest, statistics);
    }
    return statistics;
  }

  private void note(long value, Statistics<?> statistics) {
    switch (type.getPrimitiveTypeName()) {
      case BOOLEAN:
        statistics.updateStats(value != 0);
        break;
      case INT32:
        statistics.updateStats((int) value);
        break;
      case INT64:
        statistics.updateStats(value);
        break;
      case FLOAT:
        statistics.updateStats(Float.intBitsToFloat((int) value));
        break;
      case DOUBLE:
        statistics.updateStats(Double.longBitsToDouble(value));
        break;
      default:
        byte[] bigEndian = ByteBuffer.allocate(Long.BYTES).putLong(value).array();
        statistics.updateStats(Binary.fromConstantByteArray(bigEndian, Long.BYTES - width, width));
    }
  }

  @Override
  public ByteBuffer drainAfter(ByteVector head) {
    // Each number is stored whole, and the next overwrites what it has beyond its width.
    ByteBuffer page =
        ByteBuffer.allocate(head.size() + size() + Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    page.put(head.array(), 0, head.size());
    int length;
    if (column.type() == DataType.BOOLEAN) {
      BitSet bits = new BitSet();
      IntStream.range(0, count).filter(i -> values[i] != 0).forEach(bits::set);
      page.put(bits.toByteArray());
      length = (count + Byte.SIZE - 1) / Byte.SIZE;
    } else {
      for (int i = 0; i < count; i++) {
        page.putLong(head.size() + i * width, plain(values[i]));
      }
      length = size();
    }
    clear();
    return ByteBuffer.wrap(page.array(), 0, head.size() + length);
  }

  @Override
  public void clear() {
    count = 0;
  }
}
