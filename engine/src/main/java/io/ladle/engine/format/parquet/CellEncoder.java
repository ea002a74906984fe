package io.ladle.engine.format.parquet;

import static org.apache.parquet.schema.LogicalTypeAnnotation.dateType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.decimalType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.intType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.stringType;
import static org.apache.parquet.schema.LogicalTypeAnnotation.timestampType;

import io.ladle.engine.batch.CellReading;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Function;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;

/** The Parquet type of a column, and how its cells become values of that type. */
final class CellEncoder {
  final PrimitiveType type;
  private final Function<PrimitiveType, PageValues> values;

  private CellEncoder(
      Column column,
      Types.PrimitiveBuilder<PrimitiveType> type,
      Function<PrimitiveType, PageValues> values) {
    this.type = type.named(column.name());
    this.values = values;
  }

  PageValues newValues() {
    return values.apply(type);
  }

  /** Every column is optional: even a NOT NULL one has a NULL in place of a zero date. */
  static CellEncoder of(Column column) {
    switch (column.type()) {
      case BOOLEAN:
        return numbers(column, Types.optional(PrimitiveTypeName.BOOLEAN), 1);
      case INTEGER:
        int width = column.precision() > Integer.SIZE ? Long.BYTES : Integer.BYTES;
        return numbers(
            column,
            Types.optional(width == Long.BYTES ? PrimitiveTypeName.INT64 : PrimitiveTypeName.INT32)
                .as(intType(column.precision(), true)),
            width);
      case DECIMAL:
        return decimal(column);
      case FLOAT:
        return numbers(column, Types.optional(PrimitiveTypeName.FLOAT), Float.BYTES);
      case DOUBLE:
        return numbers(column, Types.optional(PrimitiveTypeName.DOUBLE), Double.BYTES);
      case DATE:
        return numbers(
            column, Types.optional(PrimitiveTypeName.INT32).as(dateType()), Integer.BYTES);
      case TIMESTAMP:
      case INSTANT:
        return numbers(
            column,
            Types.optional(PrimitiveTypeName.INT64)
                .as(timestampType(column.type() == DataType.INSTANT, TimeUnit.MICROS)),
            Long.BYTES);
      default:
        return bytes(
            column,
            Types.optional(PrimitiveTypeName.BINARY)
                .as(column.type() == DataType.BINARY ? null : stringType()),
            (batch, row, at, page) ->
                page.addLengthAndBytes(
                    batch.bytes().array(), batch.start(row, at), batch.length(row, at)));
    }
  }

  private static CellEncoder numbers(
      Column column, Types.PrimitiveBuilder<PrimitiveType> type, int width) {
    return new CellEncoder(column, type, named -> new NumberValues(column, named, width));
  }

  private static CellEncoder bytes(
      Column column, Types.PrimitiveBuilder<PrimitiveType> type, ByteValues.Encoding encoding) {
    return new CellEncoder(column, type, named -> new ByteValues(named, encoding));
  }

  /** The only timestamp that Hive 3 reads: the nanosecond of the day, and the Julian day number. */
  static CellEncoder int96(Column column) {
    ByteBuffer value =
        ByteBuffer.allocate(Long.BYTES + Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    return bytes(
        column,
        Types.optional(PrimitiveTypeName.INT96),
        (batch, row, at, page) -> {
          long second = Math.floorMod(CellReading.epochSecond(batch, row, at), 86_400L);
          value
              .putLong(0, second * 1_000_000_000 + CellReading.nano(batch, row, at))
              .putInt(
                  Long.BYTES,
                  CellReading.epochDay(batch, row, at) + CellDecoder.JULIAN_DAY_OF_1970);
          page.addBytes(value.array(), 0, value.capacity());
        });
  }

  /** Hive 3 reads no decimal that is stored as an integer, so each is a big-endian byte array. */
  private static CellEncoder decimal(Column column) {
    int scale = column.scale();
    int width = BigInteger.TEN.pow(column.precision()).bitLength() / Byte.SIZE + 1;
    Types.PrimitiveBuilder<PrimitiveType> type =
        Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
            .length(width)
            .as(decimalType(scale, column.precision()));
    return width > Long.BYTES
        ? bytes(column, type, wideDecimal(width, scale))
        : numbers(column, type, width);
  }

  private static ByteValues.Encoding wideDecimal(int width, int scale) {
    ByteBuffer wide = ByteBuffer.allocate(2 * Long.BYTES);
    return (batch, row, at, page) -> {
      if (CellReading.fitsLong(batch, row, at, scale)) {
        long unscaled = CellReading.unscaled(batch, row, at, scale);
        wide.putLong(0, unscaled < 0 ? -1 : 0).putLong(Long.BYTES, unscaled);
      } else {
        BigInteger unscaled = CellReading.toDecimal(batch, row, at, scale).unscaledValue();
        wide.putLong(0, unscaled.shiftRight(Long.SIZE).longValue())
            .putLong(Long.BYTES, unscaled.longValue());
      }
      page.addBytes(wide.array(), wide.capacity() - width, width);
    };
  }
}
