package io.ladle.engine.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/**
 * Gives equal values the same bytes, however a database or a text file spelled them. A cell that is
 * no value of its type stands for itself.
 */
public final class CanonicalCells {
  private static final Pattern WITH_EXPONENT =
      Pattern.compile("[-+]?\\d+(\\.\\d+)?[eE][-+]?\\d{1,3}");

  private CanonicalCells() {}

  /** Appends the bytes of a cell that is not NULL. */
  public static void append(DataType type, ColumnBatch batch, int row, int column, ByteVector out) {
    byte[] data = batch.bytes().array();
    int start = batch.start(row, column);
    int end = start + batch.length(row, column);
    if (start == end) {
      return;
    }
    if (type.isExactNumber() || type == DataType.BOOLEAN) {
      appendExact(data, start, end, out);
    } else if (type == DataType.FLOAT || type == DataType.DOUBLE) {
      appendFloating(type == DataType.FLOAT, data, start, end, out);
    } else {
      out.append(data, start, (type.hasTimeOfDay() ? withoutZeros(data, start, end) : end) - start);
    }
  }

  private static void appendExact(byte[] data, int start, int end, ByteVector out) {
    int first = data[start] == '-' || data[start] == '+' ? start + 1 : start;
    int point = ValueParser.skipDigits(data, first, end);
    boolean plain =
        point > first
            && (point == end
                || (data[point] == '.' && ValueParser.skipDigits(data, point + 1, end) == end));
    if (!plain) {
      out.append(
          unusualNumber(new String(data, start, end - start, ISO_8859_1)).getBytes(ISO_8859_1));
      return;
    }
    while (first < point - 1 && data[first] == '0') {
      first++;
    }
    int last = point == end ? end : withoutZeros(data, first, end);
    if (data[start] == '-' && (last - first > 1 || data[first] != '0')) {
      out.append('-');
    }
    out.append(data, first, last - first);
  }

  /** Sqoop writes flags as words, and may give a decimal an exponent. */
  private static String unusualNumber(String text) {
    if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
      return Boolean.parseBoolean(text) ? "1" : "0";
    }
    return WITH_EXPONENT.matcher(text).matches()
        ? new BigDecimal(text).stripTrailingZeros().toPlainString()
        : text;
  }

  private static void appendFloating(
      boolean single, byte[] data, int start, int end, ByteVector out) {
    try {
      double value = JavaDoubleParser.parseDouble(data, start, end - start);
      // The sum turns -0 into 0.
      out.appendLong(Double.doubleToLongBits((single ? (float) value : value) + 0.0));
    } catch (NumberFormatException e) {
      out.append(data, start, end - start);
    }
  }

  /** Returns where a value ends, less the last zeros of its fraction and a bare point. */
  private static int withoutZeros(byte[] data, int start, int end) {
    int point = end - 1;
    while (point > start && data[point] >= '0' && data[point] <= '9') {
      point--;
    }
    if (data[point] != '.') {
      return end;
    }
    int last = end;
    while (data[last - 1] == '0') {
      last--;
    }
    return last == point + 1 ? point : last;
  }
}
