package io.ladle.engine.format.orc;

import io.ladle.engine.batch.CellWriting;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.format.OldDates;
import java.util.concurrent.TimeUnit;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.common.type.HiveDecimal;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.orc.storage.serde2.io.HiveDecimalWritable;

/** Spells the values of one of ORC's vectors as cells. */
final class VectorSpeller {
  private static final long NANOS_A_SECOND = 1_000_000_000;

  private final TypeDescription type;
  private final ColumnVector vector;
  private final OldDates dates;
  private final boolean microseconds;
  private final CellWriting cells = new CellWriting();
  private final byte[] digits = new byte[HiveDecimal.SCRATCH_BUFFER_LEN_TO_BYTES];

  VectorSpeller(TypeDescription type, ColumnVector vector, OldDates dates) {
    this.type = type;
    this.vector = vector;
    this.dates = dates;
    microseconds = OrcTypes.holdsMicroseconds(type);
  }

  void spell(int index, ColumnBatch batch, int row, int column) {
    int at = vector.isRepeating ? 0 : index;
    if (!vector.noNulls && vector.isNull[at]) {
      batch.setNull(row, column);
      return;
    }
    switch (type.getCategory()) {
      case BOOLEAN:
      case BYTE:
      case SHORT:
      case INT:
      case LONG:
        long number = ((LongColumnVector) vector).vector[at];
        if (microseconds) {
          cells.setTimestamp(batch, row, column, number, TimeUnit.MICROSECONDS);
        } else {
          cells.setLong(batch, row, column, number);
        }
        break;
      case FLOAT:
        // ORC calls a mix of 0.0 and -0.0 repeating, but fills these vectors all the same.
        cells.setFloat(batch, row, column, (float) ((DoubleColumnVector) vector).vector[index]);
        break;
      case DOUBLE:
        cells.setDouble(batch, row, column, ((DoubleColumnVector) vector).vector[index]);
        break;
      case DECIMAL:
        HiveDecimalWritable decimal = ((DecimalColumnVector) vector).vector[at];
        int start = decimal.toFormatBytes(Math.max(type.getScale(), decimal.scale()), digits);
        batch.set(row, column, digits, start, digits.length - start);
        break;
      case DATE:
        cells.setDate(batch, row, column, dates.day(((LongColumnVector) vector).vector[at]));
        break;
      case TIMESTAMP:
      case TIMESTAMP_INSTANT:
        spellTimestamp((TimestampColumnVector) vector, at, batch, row, column);
        break;
      default:
        BytesColumnVector bytes = (BytesColumnVector) vector;
        batch.set(row, column, bytes.vector[at], bytes.start[at], bytes.length[at]);
    }
  }

  private void spellTimestamp(
      TimestampColumnVector times, int at, ColumnBatch batch, int row, int column) {
    // The milliseconds are in both fields. Arrow writes a negative fraction before 1970.
    long fraction = times.nanos[at];
    long second =
        Math.floorDiv(times.time[at] - fraction / 1_000_000, 1000L)
            + Math.floorDiv(fraction, NANOS_A_SECOND);
    int nano = (int) Math.floorMod(fraction, NANOS_A_SECOND);
    cells.setTimestamp(batch, row, column, dates.second(second), nano);
  }
}
