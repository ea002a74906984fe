package io.ladle.engine.format.parquet;

import java.util.Arrays;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Finds the least and the greatest of some byte arrays in place, with no object for each. */
final class BinaryBounds {
  private final PrimitiveType type;
  private final PlainValues values;

  /** Otherwise each value follows its length. */
  private final boolean isFixed;

  private int least = -1;
  private int greatest = -1;
  private long leastHead = Long.MAX_VALUE;
  private long greatestHead = Long.MIN_VALUE;

  BinaryBounds(PrimitiveType type, PlainValues values) {
    this.type = type;
    this.values = values;
    isFixed = type.getPrimitiveTypeName() != PrimitiveTypeName.BINARY;
  }

  void include(int index) {
    // The first word alone puts most values between the bounds.
    long head = word(index, 0);
    if (head <= leastHead && (least < 0 || compare(index, least) < 0)) {
      least = index;
      leastHead = head;
    }
    if (head >= greatestHead && (greatest < 0 || compare(index, greatest) > 0)) {
      greatest = index;
      greatestHead = head;
    }
  }

  Statistics<?> statistics() {
    if (type.getPrimitiveTypeName() == PrimitiveTypeName.INT96) {
      // It has no order that readers agree on.
      return Statistics.getBuilderForReading(type).build();
    }
    Statistics<?> statistics = Statistics.createStats(type);
    for (int bound : least < 0 ? new int[0] : new int[] {least, greatest}) {
      // The footer would leave it out, after it had been kept in memory for the whole file.
      if (values.length(bound) > ParquetMetadataConverter.MAX_STATS_SIZE) {
        return Statistics.getBuilderForReading(type).build();
      }
      statistics.updateStats(
          Binary.fromConstantByteArray(
              Arrays.copyOfRange(values.array(), start(bound), values.start(bound + 1))));
    }
    return statistics;
  }

  private int start(int index) {
    return values.start(index) + (isFixed ? 0 : Integer.BYTES);
  }

  /**
   * Returns eight of a value's bytes, padded with zeros, as a number that is in their order. Bytes
   * are unsigned, except for the first of a decimal, which holds its sign.
   */
  private long word(int index, int offset) {
    int at = start(index) + offset;
    int left = values.start(index + 1) - at;
    long bytes = left > 0 ? Long.reverseBytes(values.word(at, left)) : 0;
    return isFixed && offset == 0 ? bytes : bytes ^ Long.MIN_VALUE;
  }

  private int compare(int left, int right) {
    int order = 0;
    for (int i = 0; order == 0 && i < values.length(left); i += Long.BYTES) {
      order = Long.compare(word(left, i), word(right, i));
    }
    return order != 0 ? order : values.length(left) - values.length(right);
  }
}
