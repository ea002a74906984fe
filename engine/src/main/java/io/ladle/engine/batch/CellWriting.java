package io.ladle.engine.batch;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.util.concurrent.TimeUnit;

/** Spells primitives as cells. It has scratch space, so each reader has its own. */
public final class CellWriting {
  private static final long NANOS_A_SECOND = 1_000_000_000L;

  private final StringBuilder text = new StringBuilder();

  public void setBoolean(ColumnBatch batch, int row, int column, boolean value) {
    batch.setAscii(row, column, value ? "1" : "0");
  }

  public void setLong(ColumnBatch batch, int row, int column, long value) {
    batch.setAscii(row, column, cleared().append(value));
  }

  public void setDecimal(ColumnBatch batch, int row, int column, long unscaled, int scale) {
    if (scale < 0) {
      setDecimal(batch, row, column, BigDecimal.valueOf(unscaled, scale));
      return;
    }
    int sign = unscaled < 0 ? 1 : 0;
    cleared().append(unscaled);
    while (text.length() - sign <= scale) {
      text.insert(sign, '0');
    }
    batch.setAscii(row, column, scale == 0 ? text : text.insert(text.length() - scale, '.'));
  }

  public void setDecimal(ColumnBatch batch, int row, int column, BigDecimal value) {
    batch.setAscii(row, column, value.toPlainString());
  }

  /** Reads the big-endian two's complement that Parquet and Avro store. */
  public void setDecimal(ColumnBatch batch, int row, int column, ByteBuffer unscaled, int scale) {
    if (unscaled.remaining() > Long.BYTES) {
      byte[] bytes = new byte[unscaled.remaining()];
      unscaled.duplicate().get(bytes);
      setDecimal(batch, row, column, new BigDecimal(new BigInteger(bytes), scale));
      return;
    }
    long value = unscaled.hasRemaining() && unscaled.get(unscaled.position()) < 0 ? -1 : 0;
    for (int i = unscaled.position(); i < unscaled.limit(); i++) {
      value = value << 8 | (unscaled.get(i) & 0xff);
    }
    setDecimal(batch, row, column, value, scale);
  }

  public void setFloat(ColumnBatch batch, int row, int column, float value) {
    batch.setAscii(row, column, cleared().append(value));
  }

  public void setDouble(ColumnBatch batch, int row, int column, double value) {
    batch.setAscii(row, column, cleared().append(value));
  }

  public void setDate(ColumnBatch batch, int row, int column, long epochDay) {
    cleared();
    appendDate(epochDay);
    batch.setAscii(row, column, text);
  }

  public void setTime(ColumnBatch batch, int row, int column, long nanoOfDay) {
    cleared().append(nanoOfDay < 0 ? "-" : "");
    long size = Math.abs(nanoOfDay);
    appendTime(size / NANOS_A_SECOND, (int) (size % NANOS_A_SECOND));
    batch.setAscii(row, column, text);
  }

  /** Spells a timestamp or an instant from its seconds since 1970, as if it were in UTC. */
  public void setTimestamp(ColumnBatch batch, int row, int column, long epochSecond, int nano) {
    cleared();
    appendDate(Math.floorDiv(epochSecond, 86_400L));
    text.append(' ');
    appendTime(Math.floorMod(epochSecond, 86_400L), nano);
    batch.setAscii(row, column, text);
  }

  /** As {@link #setTimestamp}, from a count of milli-, micro- or nanoseconds. */
  public void setTimestamp(ColumnBatch batch, int row, int column, long count, TimeUnit unit) {
    long perSecond = unit.convert(1, TimeUnit.SECONDS);
    setTimestamp(
        batch,
        row,
        column,
        Math.floorDiv(count, perSecond),
        (int) unit.toNanos(Math.floorMod(count, perSecond)));
  }

  private StringBuilder cleared() {
    text.setLength(0);
    return text;
  }

  private void appendDate(long epochDay) {
    LocalDate date = LocalDate.ofEpochDay(epochDay);
    if (date.getYear() < 1000 || date.getYear() > 9999) {
      text.append(date);
    } else {
      text.append(date.getYear()).append('-');
      appendTwo(date.getMonthValue()).append('-');
      appendTwo(date.getDayOfMonth());
    }
  }

  private void appendTime(long second, int nano) {
    appendTwo(second / 3600).append(':');
    appendTwo(second / 60 % 60).append(':');
    appendTwo(second % 60);
    if (nano != 0) {
      int point = text.length();
      // The leading 1 keeps the fraction's zeros, and becomes the point.
      text.append(NANOS_A_SECOND + nano).setCharAt(point, '.');
      while (text.charAt(text.length() - 1) == '0') {
        text.setLength(text.length() - 1);
      }
    }
  }

  private StringBuilder appendTwo(long value) {
    return (value < 10 ? text.append('0') : text).append(value);
  }
}
