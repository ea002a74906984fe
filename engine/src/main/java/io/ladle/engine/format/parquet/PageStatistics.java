package io.ladle.engine.format.parquet;

import java.util.Arrays;
import java.util.BitSet;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Finds the least and the greatest value of a page, by which queries skip it. */
final class PageStatistics {
  private PageStatistics() {}

  /** {@code present} marks those of {@code values} that the page has. */
  static Statistics<?> of(PrimitiveType type, PlainValues values, BitSet present, int nulls) {
    Statistics<?> statistics = Statistics.createStats(type);
    statistics.incrementNumNulls(nulls);
    PrimitiveTypeName stored = type.getPrimitiveTypeName();
    if (stored == PrimitiveTypeName.INT96) {
      // It has no order that readers agree on.
      return Statistics.getBuilderForReading(type).build();
    }
    if (stored.javaType == Binary.class && !present.isEmpty()) {
      return withBinaryBounds(statistics, values, present);
    }
    for (int i = present.nextSetBit(0); i >= 0; i = present.nextSetBit(i + 1)) {
      long bits = values.word(values.start(i), values.length(i));
      if (stored == PrimitiveTypeName.INT32) {
        statistics.updateStats((int) bits);
      } else if (stored == PrimitiveTypeName.INT64) {
        statistics.updateStats(bits);
      } else if (stored == PrimitiveTypeName.DOUBLE) {
        statistics.updateStats(Double.longBitsToDouble(bits));
      } else if (stored == PrimitiveTypeName.FLOAT) {
        statistics.updateStats(Float.intBitsToFloat((int) bits));
      } else {
        statistics.updateStats(bits != 0);
      }
    }
    return statistics;
  }

  /** Compares in place: the library would need an object for each value. */
  private static Statistics<?> withBinaryBounds(
      Statistics<?> statistics, PlainValues values, BitSet present) {
    boolean decimal = statistics.type().getPrimitiveTypeName() != PrimitiveTypeName.BINARY;
    int least = present.nextSetBit(0);
    int greatest = least;
    for (int i = least; i >= 0; i = present.nextSetBit(i + 1)) {
      if (compare(values, i, least, decimal) < 0) {
        least = i;
      } else if (compare(values, i, greatest, decimal) > 0) {
        greatest = i;
      }
    }
    for (int bound : new int[] {least, greatest}) {
      if (values.length(bound) > ParquetMetadataConverter.MAX_STATS_SIZE) {
        // The footer would leave it out, after it had been kept in memory for the whole file.
        return Statistics.getBuilderForReading(statistics.type()).build();
      }
      int start = values.start(bound) + (decimal ? 0 : Integer.BYTES);
      statistics.updateStats(
          Binary.fromConstantByteArray(
              Arrays.copyOfRange(values.array(), start, values.start(bound + 1))));
    }
    return statistics;
  }

  /** Bytes compare as unsigned, except for the first of a decimal, which holds its sign. */
  private static int compare(PlainValues values, int left, int right, boolean decimal) {
    int shared = Math.min(values.length(left), values.length(right));
    for (int i = decimal ? 0 : Integer.BYTES; i < shared; i += Long.BYTES) {
      long a = Long.reverseBytes(values.word(values.start(left) + i, shared - i));
      long b = Long.reverseBytes(values.word(values.start(right) + i, shared - i));
      if (a != b) {
        return i == 0 ? Long.compare(a, b) : Long.compareUnsigned(a, b);
      }
    }
    return values.length(left) - values.length(right);
  }
}
