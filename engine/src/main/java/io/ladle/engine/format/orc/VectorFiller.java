package io.ladle.engine.format.orc;

import io.ladle.engine.Remedy;
import io.ladle.engine.batch.CellReading;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.Losses;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DateColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;

/** Fills one of ORC's vectors from one column of a batch. Each type has a loop of its own. */
final class VectorFiller {
  private static final int NANOS_A_MILLISECOND = 1_000_000;

  private final Column type;
  private final int column;
  private final ColumnVector vector;
  private final Losses losses;

  VectorFiller(Column type, int column, ColumnVector vector, Losses losses) {
    this.type = type;
    this.column = column;
    this.vector = vector;
    this.losses = losses;
  }

  /** Takes {@code count} rows from {@code first} on. Text and bytes stay in the batch's buffer. */
  void fill(ColumnBatch batch, int first, int count) {
    boolean anyNull = false;
    for (int i = 0; i < count; i++) {
      vector.isNull[i] = batch.isNull(first + i, column);
      anyNull |= vector.isNull[i];
    }
    vector.noNulls = !anyNull;
    if (vector instanceof BytesColumnVector) {
      fillBytes((BytesColumnVector) vector, batch, first, count);
    } else if (vector instanceof DateColumnVector) {
      fillDates((DateColumnVector) vector, batch, first, count);
    } else if (vector instanceof LongColumnVector) {
      fillLongs(((LongColumnVector) vector).vector, batch, first, count);
    } else if (vector instanceof DoubleColumnVector) {
      fillDoubles(((DoubleColumnVector) vector).vector, batch, first, count);
    } else if (vector instanceof DecimalColumnVector) {
      fillWideDecimals((DecimalColumnVector) vector, batch, first, count);
    } else {
      fillTimestamps((TimestampColumnVector) vector, batch, first, count);
    }
  }

  private void fillBytes(BytesColumnVector values, ColumnBatch batch, int first, int count) {
    byte[] data = batch.bytes().array();
    for (int i = 0; i < count; i++) {
      values.setRef(i, data, batch.start(first + i, column), batch.length(first + i, column));
    }
  }

  private void fillDates(DateColumnVector values, ColumnBatch batch, int first, int count) {
    // Or the writer takes the oldest days for Julian ones, and moves them.
    values.setUsingProlepticCalendar(true);
    for (int i = 0; i < count; i++) {
      if (!vector.isNull[i]) {
        values.vector[i] = CellReading.epochDay(batch, first + i, column);
      }
    }
  }

  /** Booleans, integers and decimals of up to 18 digits. */
  private void fillLongs(long[] values, ColumnBatch batch, int first, int count) {
    int scale = type.type() == DataType.DECIMAL ? type.scale() : 0;
    for (int i = 0; i < count; i++) {
      if (!vector.isNull[i]) {
        values[i] = CellReading.unscaled(batch, first + i, column, scale);
      }
    }
  }

  private void fillDoubles(double[] values, ColumnBatch batch, int first, int count) {
    boolean narrow = type.type() == DataType.FLOAT;
    for (int i = 0; i < count; i++) {
      if (!vector.isNull[i]) {
        double value = CellReading.toDouble(batch, first + i, column);
        values[i] = narrow ? (float) value : value;
      }
    }
  }

  private void fillWideDecimals(
      DecimalColumnVector values, ColumnBatch batch, int first, int count) {
    byte[] data = batch.bytes().array();
    for (int i = 0; i < count; i++) {
      if (!vector.isNull[i]) {
        values.vector[i].setFromBytes(
            data, batch.start(first + i, column), batch.length(first + i, column));
      }
    }
  }

  private void fillTimestamps(
      TimestampColumnVector values, ColumnBatch batch, int first, int count) {
    values.setUsingProlepticCalendar(true);
    for (int i = 0; i < count; i++) {
      if (!vector.isNull[i]) {
        long second = CellReading.epochSecond(batch, first + i, column);
        int nano = CellReading.nano(batch, first + i, column);
        // ORC rounds milliseconds toward zero, so these would be read as the first second of 1970.
        if (second == -1 && nano >= NANOS_A_MILLISECOND) {
          losses.incur(
              first + i,
              column,
              "is in the last second before 1970, and would lose its fraction in ORC",
              Remedy.KEEP_AS_TEXT);
          nano = 0;
        }
        values.time[i] = second * 1000 + nano / NANOS_A_MILLISECOND;
        values.nanos[i] = nano;
      }
    }
  }
}
