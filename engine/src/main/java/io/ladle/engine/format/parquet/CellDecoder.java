package io.ladle.engine.format.parquet;

import io.ladle.engine.batch.CellWriting;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UnknownLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** The column that a file's field is, and how its values become cells. It serves one thread. */
final class CellDecoder {
  /** Sets a cell from the reader's current value, which is not NULL. */
  interface Decoding {
    void set(ColumnBatch batch, int row, int column, ColumnReader value);
  }

  static final int JULIAN_DAY_OF_1970 = 2_440_588;
  private static final long NANOS_A_SECOND = TimeUnit.SECONDS.toNanos(1);

  private final Type field;
  private final Column column;
  private final @Nullable Decoding decoding;

  private CellDecoder(Type field, Column column, @Nullable Decoding decoding) {
    this.field = field;
    this.column = column;
    this.decoding = decoding;
  }

  private CellDecoder(Type field, DataType type, @Nullable Decoding decoding) {
    this(field, Column.of(field.getName(), type), decoding);
  }

  Type field() {
    return field;
  }

  Column column() {
    return column;
  }

  /** Returns null for a field that no column can take. */
  @Nullable Decoding decodingFor(Column target) {
    boolean uuid = field.getLogicalTypeAnnotation() instanceof UUIDLogicalTypeAnnotation;
    return uuid && decoding != null && target.type() == DataType.BINARY
        ? CellDecoder::setBytes
        : decoding;
  }

  static CellDecoder of(Type field, WriterCalendar calendar) {
    LogicalTypeAnnotation logical = field.getLogicalTypeAnnotation();
    if (!field.isPrimitive()
        || field.isRepetition(Type.Repetition.REPEATED)
        || logical instanceof IntervalLogicalTypeAnnotation) {
      return new CellDecoder(field, DataType.TEXT, null);
    }
    if (logical instanceof UnknownLogicalTypeAnnotation) {
      return new CellDecoder(field, DataType.TEXT, (batch, row, at, in) -> batch.setNull(row, at));
    }
    CellWriting cells = new CellWriting();
    if (logical instanceof DecimalLogicalTypeAnnotation) {
      return decimal(field, (DecimalLogicalTypeAnnotation) logical, cells);
    }
    switch (storedAs(field)) {
      case BOOLEAN:
        return new CellDecoder(
            field,
            DataType.BOOLEAN,
            (batch, row, at, in) -> cells.setBoolean(batch, row, at, in.getBoolean()));
      case FLOAT:
        return new CellDecoder(
            field,
            DataType.FLOAT,
            (batch, row, at, in) -> cells.setFloat(batch, row, at, in.getFloat()));
      case DOUBLE:
        return new CellDecoder(
            field,
            DataType.DOUBLE,
            (batch, row, at, in) -> cells.setDouble(batch, row, at, in.getDouble()));
      case INT32:
      case INT64:
        return logical == null || logical instanceof IntLogicalTypeAnnotation
            ? integer(field, cells)
            : temporal(field, calendar, cells);
      case INT96:
        return int96(field, calendar, cells);
      default:
        return bytes(field, cells);
    }
  }

  private static PrimitiveTypeName storedAs(Type field) {
    return field.asPrimitiveType().getPrimitiveTypeName();
  }

  private static ToLongFunction<ColumnReader> numberOf(Type field) {
    return storedAs(field) == PrimitiveTypeName.INT32
        ? ColumnReader::getInteger
        : ColumnReader::getLong;
  }

  private static CellDecoder decimal(
      Type field, DecimalLogicalTypeAnnotation type, CellWriting cells) {
    int scale = type.getScale();
    ToLongFunction<ColumnReader> number = numberOf(field);
    return new CellDecoder(
        field,
        Column.of(field.getName(), DataType.DECIMAL, type.getPrecision(), scale),
        storedAs(field).javaType.isPrimitive()
            ? (batch, row, at, in) ->
                cells.setDecimal(batch, row, at, number.applyAsLong(in), scale)
            : (batch, row, at, in) ->
                cells.setDecimal(batch, row, at, in.getBinary().toByteBuffer(), scale));
  }

  private static CellDecoder integer(Type field, CellWriting cells) {
    IntLogicalTypeAnnotation type = (IntLogicalTypeAnnotation) field.getLogicalTypeAnnotation();
    int bits = storedAs(field) == PrimitiveTypeName.INT32 ? Integer.SIZE : Long.SIZE;
    ToLongFunction<ColumnReader> number = numberOf(field);
    if (type == null || type.isSigned() || type.getBitWidth() < bits) {
      return new CellDecoder(
          field,
          Column.of(field.getName(), DataType.INTEGER, bits, 0),
          (batch, row, at, in) -> cells.setLong(batch, row, at, number.applyAsLong(in)));
    }
    long mask = -1L >>> (Long.SIZE - bits);
    return new CellDecoder(
        field,
        Column.of(field.getName(), DataType.DECIMAL, Long.toUnsignedString(mask).length(), 0),
        (batch, row, at, in) ->
            batch.setAscii(row, at, Long.toUnsignedString(number.applyAsLong(in) & mask)));
  }

  private static CellDecoder temporal(Type field, WriterCalendar calendar, CellWriting cells) {
    LogicalTypeAnnotation logical = field.getLogicalTypeAnnotation();
    if (logical instanceof DateLogicalTypeAnnotation) {
      return new CellDecoder(
          field,
          DataType.DATE,
          (batch, row, at, in) ->
              cells.setDate(batch, row, at, calendar.epochDay(in.getInteger())));
    }
    if (logical instanceof TimeLogicalTypeAnnotation) {
      TimeUnit unit = unitOf(((TimeLogicalTypeAnnotation) logical).getUnit());
      ToLongFunction<ColumnReader> number = numberOf(field);
      return new CellDecoder(
          field,
          DataType.TIME,
          (batch, row, at, in) ->
              cells.setTime(batch, row, at, unit.toNanos(number.applyAsLong(in))));
    }
    TimestampLogicalTypeAnnotation type = (TimestampLogicalTypeAnnotation) logical;
    TimeUnit unit = unitOf(type.getUnit());
    if (!type.isAdjustedToUTC()) {
      // Spark shifts only instants, even in its legacy mode.
      return new CellDecoder(
          field,
          DataType.TIMESTAMP,
          (batch, row, at, in) -> cells.setTimestamp(batch, row, at, in.getLong(), unit));
    }
    return new CellDecoder(
        field,
        DataType.INSTANT,
        (batch, row, at, in) ->
            cells.setTimestamp(batch, row, at, calendar.timestamp(in.getLong(), unit), unit));
  }

  private static TimeUnit unitOf(LogicalTypeAnnotation.TimeUnit unit) {
    return unit == LogicalTypeAnnotation.TimeUnit.MILLIS
        ? TimeUnit.MILLISECONDS
        : unit == LogicalTypeAnnotation.TimeUnit.MICROS
            ? TimeUnit.MICROSECONDS
            : TimeUnit.NANOSECONDS;
  }

  private static CellDecoder int96(Type field, WriterCalendar calendar, CellWriting cells) {
    return new CellDecoder(
        field,
        calendar.int96IsInstant() ? DataType.INSTANT : DataType.TIMESTAMP,
        (batch, row, at, in) -> {
          ByteBuffer stored = in.getBinary().toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
          long nanoOfDay = stored.getLong();
          long second =
              TimeUnit.DAYS.toSeconds(stored.getInt() - JULIAN_DAY_OF_1970)
                  + Math.floorDiv(nanoOfDay, NANOS_A_SECOND);
          int nano = (int) Math.floorMod(nanoOfDay, NANOS_A_SECOND);
          cells.setTimestamp(batch, row, at, calendar.int96Second(second), nano);
        });
  }

  private static CellDecoder bytes(Type field, CellWriting cells) {
    LogicalTypeAnnotation logical = field.getLogicalTypeAnnotation();
    if (logical instanceof UUIDLogicalTypeAnnotation) {
      return new CellDecoder(
          field,
          DataType.TEXT,
          (batch, row, at, in) -> {
            ByteBuffer stored = in.getBinary().toByteBuffer();
            batch.setAscii(row, at, new UUID(stored.getLong(), stored.getLong()).toString());
          });
    }
    if (logical instanceof Float16LogicalTypeAnnotation) {
      return new CellDecoder(
          field,
          DataType.FLOAT,
          (batch, row, at, in) ->
              cells.setFloat(batch, row, at, widen(in.getBinary().get2BytesLittleEndian())));
    }
    boolean text =
        logical instanceof StringLogicalTypeAnnotation
            || logical instanceof EnumLogicalTypeAnnotation
            || logical instanceof JsonLogicalTypeAnnotation;
    return new CellDecoder(field, text ? DataType.TEXT : DataType.BINARY, CellDecoder::setBytes);
  }

  private static void setBytes(ColumnBatch batch, int row, int column, ColumnReader in) {
    ByteBuffer value = in.getBinary().toByteBuffer();
    batch.set(
        row, column, value.array(), value.arrayOffset() + value.position(), value.remaining());
  }

  /** A half-precision float has a sign, five bits of exponent and ten of fraction. */
  private static float widen(short half) {
    int exponent = (half >> 10) & 0x1f;
    int fraction = half & 0x3ff;
    float size;
    if (exponent == 0x1f) {
      size = fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
    } else {
      size = Math.scalb(exponent == 0 ? 2f * fraction : 1024f + fraction, exponent - 25);
    }
    return half < 0 ? -size : size;
  }
}
