package io.ladle.engine.format.text;

import static java.nio.charset.StandardCharsets.US_ASCII;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.DataType;
import java.math.BigDecimal;

/** Spells the types that Sqoop, through Java's {@code toString}, writes unlike a database. */
final class SqoopSpelling {
  private static final byte[] TRUE = "true".getBytes(US_ASCII);
  private static final byte[] FALSE = "false".getBytes(US_ASCII);

  /** Any number of this many digits survives as a double. */
  private static final int SURE_DIGITS = 15;

  private static final int LEAST_NORMAL_EXPONENT = -307;

  private final ByteVector digits = new ByteVector();
  private final StringBuilder number = new StringBuilder();

  private final boolean asDatabase;

  /** {@code asDatabase} leaves what Sqoop's direct mode took from mysqldump as it is. */
  SqoopSpelling(boolean asDatabase) {
    this.asDatabase = asDatabase;
  }

  static boolean differsFor(DataType type) {
    return type != DataType.INTEGER
        && type != DataType.DECIMAL
        && type != DataType.DATE
        && type != DataType.TEXT;
  }

  void append(DataType type, byte[] data, int start, int length, ByteVector out) {
    // NaN, Infinity and infinity have one spelling.
    boolean word = type != DataType.BINARY && data[start + length - 1] > '9';
    if (word || (asDatabase && type != DataType.BINARY && type != DataType.FLOAT)) {
      out.append(data, start, length);
      return;
    }
    switch (type) {
      case BOOLEAN:
        out.append(data[start] == '0' ? FALSE : TRUE);
        break;
      case FLOAT:
        number.setLength(0);
        number.append((float) JavaDoubleParser.parseDouble(data, start, length));
        out.appendAscii(
            asDatabase
                ? new BigDecimal(number.toString()).stripTrailingZeros().toPlainString()
                : number);
        break;
      case DOUBLE:
        appendDouble(data, start, start + length, out);
        break;
      case BINARY:
        out.appendSpacedHex(data, start, start + length);
        break;
      case TIME:
        out.append(data, start, withoutZeroFraction(data, start, length));
        break;
      case TIMESTAMP:
      case INSTANT:
        int kept = withoutZeroFraction(data, start, length);
        out.append(data, start, kept);
        if (data[start + kept - 3] == ':') {
          out.appendAscii(".0");
        }
        break;
      default:
        out.append(data, start, length);
    }
  }

  /** Returns a time's length less the trailing zeros of its fraction, and a bare point. */
  private static int withoutZeroFraction(byte[] data, int start, int length) {
    int end = start + length;
    if (data[end - 3] == ':') {
      return length;
    }
    while (data[end - 1] == '0') {
      end--;
    }
    return (data[end - 1] == '.' ? end - 1 : end) - start;
  }

  /** Lays the given digits out as {@link Double#toString} does, without converting them twice. */
  private void appendDouble(byte[] data, int start, int end, ByteVector out) {
    boolean negative = data[start] == '-';
    int at = negative ? start + 1 : start;
    byte[] significant = digits.reserve(end - at);
    int count = 0;
    int exponent = -1;
    boolean afterPoint = false;
    for (; at < end && data[at] <= '9'; at++) {
      if (data[at] == '.') {
        afterPoint = true;
      } else if (count > 0 || data[at] != '0') {
        significant[count++] = data[at];
        exponent += afterPoint ? 0 : 1;
      } else if (afterPoint) {
        exponent--;
      }
    }
    if (at < end) {
      exponent += (int) JavaDoubleParser.parseDouble(data, at + 1, end - at - 1);
    }
    while (count > 0 && significant[count - 1] == '0') {
      count--;
    }

    if (count >= SURE_DIGITS || exponent >= SURE_DIGITS || exponent < LEAST_NORMAL_EXPONENT) {
      double value = JavaDoubleParser.parseDouble(data, start, end - start);
      if (mayHaveOtherDigitsInJava(Math.abs(value))) {
        number.setLength(0);
        out.appendAscii(number.append(value));
        return;
      }
    }
    if (negative) {
      out.append('-');
    }
    if (count == 0 || (exponent >= -3 && exponent < 7)) {
      appendWithPoint(significant, count, count == 0 ? 0 : exponent + 1, out);
    } else {
      appendWithPoint(significant, count, 1, out);
      number.setLength(0);
      out.appendAscii(number.append('E').append(exponent));
    }
  }

  /** A database gives the fewest digits that identify a double. Before 19, Java may give others. */
  private static boolean mayHaveOtherDigitsInJava(double size) {
    boolean powerOfTwo = size == Math.scalb(1.0, Math.getExponent(size));
    return powerOfTwo || size > 0x1p53 || size < Double.MIN_NORMAL;
  }

  /** Puts the point after {@code whole} digits, with zeros so that both sides have a digit. */
  private static void appendWithPoint(byte[] significant, int count, int whole, ByteVector out) {
    for (int i = Math.min(0, whole - 1); i < Math.max(count, whole + 1); i++) {
      if (i == whole) {
        out.append('.');
      }
      out.append(i >= 0 && i < count ? significant[i] : '0');
    }
  }
}
