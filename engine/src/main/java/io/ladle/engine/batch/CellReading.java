package io.ladle.engine.batch;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * Reads cells as primitives, with no object made. A cell must not be NULL, and must be a finite
 * value that fits its column, which is so for every batch that a typed format is given.
 */
public final class CellReading {
  /** The most digits that always fit a long. */
  public static final int LONG_DIGITS = 18;

  private static final int DAYS_FROM_MARCH_0000_TO_1970 = 719_468;
  private static final int TIME_OFFSET = "2020-01-31 ".length();
  private static final int FRACTION_OFFSET = "2020-01-31 23:59:59.".length();

  private CellReading() {}

  public static boolean toBoolean(ColumnBatch batch, int row, int column) {
    return batch.bytes().array()[batch.start(row, column)] != '0';
  }

  public static long toLong(ColumnBatch batch, int row, int column) {
    return unscaled(batch, row, column, 0);
  }

  /** Returns a decimal times ten to the {@code scale}, which must fit a long. */
  public static long unscaled(ColumnBatch batch, int row, int column, int scale) {
    byte[] data = batch.bytes().array();
    int at = batch.start(row, column);
    int end = at + batch.length(row, column);
    boolean negative = data[at] == '-';
    long value = 0;
    int missing = scale;
    for (at += negative ? 1 : 0; at < end; at++) {
      if (data[at] == '.') {
        missing -= end - at - 1;
      } else {
        value = value * 10 + (data[at] - '0');
      }
    }
    for (; missing > 0; missing--) {
      value *= 10;
    }
    return negative ? -value : value;
  }

  /** Whether {@link #unscaled} can read this cell of a column that may be too wide for it. */
  public static boolean fitsLong(ColumnBatch batch, int row, int column, int scale) {
    int length = batch.length(row, column);
    int point = batch.start(row, column) + length - scale - 1;
    boolean padded = scale > 0 && length > scale && batch.bytes().array()[point] == '.';
    return (padded ? length - 1 : length + scale) <= LONG_DIGITS;
  }

  public static BigDecimal toDecimal(ColumnBatch batch, int row, int column, int scale) {
    return new BigDecimal(batch.string(row, column)).setScale(scale, RoundingMode.UNNECESSARY);
  }

  /** Reads a FLOAT, to be cast, or a DOUBLE. These may be NaN or infinite. */
  public static double toDouble(ColumnBatch batch, int row, int column) {
    return JavaDoubleParser.parseDouble(
        batch.bytes().array(), batch.start(row, column), batch.length(row, column));
  }

  /** Reads a date, or a timestamp's date, as days since 1970-01-01. */
  public static int epochDay(ColumnBatch batch, int row, int column) {
    byte[] data = batch.bytes().array();
    int at = batch.start(row, column);
    int month = pair(data, at + 5);
    // Years counted from March end with their leap day. One cycle more keeps the year 0 positive.
    int beforeMarch = (month - 3) >>> 31;
    int year = pair(data, at) * 100 + pair(data, at + 2) - beforeMarch + 400;
    int dayOfYear = (153 * (month - 3 + 12 * beforeMarch) + 2) / 5 + pair(data, at + 8) - 1;
    return year * 365
        + year / 4
        - year / 100
        + year / 400
        - 146_097
        + dayOfYear
        - DAYS_FROM_MARCH_0000_TO_1970;
  }

  /** Reads a timestamp's whole seconds since 1970, as if it were in UTC. */
  public static long epochSecond(ColumnBatch batch, int row, int column) {
    byte[] data = batch.bytes().array();
    int at = batch.start(row, column) + TIME_OFFSET;
    int second = pair(data, at) * 3600 + pair(data, at + 3) * 60 + pair(data, at + 6);
    return epochDay(batch, row, column) * 86_400L + second;
  }

  /** Reads a timestamp's fraction of a second. */
  public static int nano(ColumnBatch batch, int row, int column) {
    byte[] data = batch.bytes().array();
    int start = batch.start(row, column);
    int length = batch.length(row, column);
    int nano = 0;
    if (length > FRACTION_OFFSET) {
      for (int i = FRACTION_OFFSET; i < FRACTION_OFFSET + 9; i++) {
        nano = nano * 10 + (i < length ? data[start + i] - '0' : 0);
      }
    }
    return nano;
  }

  public static long epochMicro(ColumnBatch batch, int row, int column) {
    return epochSecond(batch, row, column) * 1_000_000 + nano(batch, row, column) / 1000;
  }

  /** Counts the code points of a text. */
  public static int characters(ColumnBatch batch, int row, int column) {
    byte[] data = batch.bytes().array();
    int start = batch.start(row, column);
    int count = 0;
    for (int at = start; at < start + batch.length(row, column); at++) {
      count += (data[at] & 0xc0) == 0x80 ? 0 : 1;
    }
    return count;
  }

  private static int pair(byte[] digits, int at) {
    return (digits[at] - '0') * 10 + digits[at + 1] - '0';
  }

  /** Returns the number, or 100 if these are not two digits. */
  public static int twoDigits(byte[] data, int at) {
    int tens = data[at] - '0';
    int ones = data[at + 1] - '0';
    return tens < 0 || tens > 9 || ones < 0 || ones > 9 ? 100 : tens * 10 + ones;
  }
}
