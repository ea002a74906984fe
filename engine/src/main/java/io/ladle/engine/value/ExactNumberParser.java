package io.ladle.engine.value;

import io.ladle.engine.Remedy;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.Losses;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.regex.Pattern;
import org.apache.commons.lang3.BooleanUtils;

/** Reads integers, decimals and booleans. */
final class ExactNumberParser implements CellParser {
  /** Above any real column, and low enough that "1e999999999" is refused before it is expanded. */
  static final int MOST_DIGITS = 2000;

  private static final Pattern MAYBE_THOUSANDS = Pattern.compile("[-+]?[1-9]\\d{0,2}\\.\\d{3}");

  /** A comma cannot be the decimal one if there is another, or a point after it. */
  private static final Pattern SURELY_GROUPED =
      Pattern.compile("[-+]?[1-9]\\d{0,2}((,\\d{3}){2,}+|(,\\d{3})++\\.\\d+)");

  private final Column target;
  private final Losses losses;

  ExactNumberParser(Column target, Losses losses) {
    this.target = target;
    this.losses = losses;
  }

  static void parseBoolean(ColumnBatch batch, int row, int column) {
    Boolean value = BooleanUtils.toBooleanObject(ValueParser.trimmed(batch, row, column));
    if (value == null) {
      throw ValueParser.unreadable(batch, row, column, "is neither true nor false");
    }
    batch.setAscii(row, column, value ? "1" : "0");
  }

  @Override
  public void parse(ColumnBatch batch, int row, int column) {
    int start = batch.start(row, column);
    if (!isPlain(batch.bytes().array(), start, start + batch.length(row, column))) {
      respell(batch, row, column);
    }
  }

  private boolean isPlain(byte[] data, int start, int end) {
    int first = start < end && data[start] == '-' ? start + 1 : start;
    int point = ValueParser.skipDigits(data, first, end);
    if (point == first || end - start > MOST_DIGITS || target.scale() < 0) {
      return false;
    }
    int fraction = end - point - 1;
    return point == end
        || (data[point] == '.'
            && fraction > 0
            && fraction <= target.scale()
            && ValueParser.skipDigits(data, point + 1, end) == end);
  }

  private void respell(ColumnBatch batch, int row, int column) {
    String text = ValueParser.trimmed(batch, row, column);
    if (target.type() == DataType.INTEGER) {
      // Sqoop writes a TINYINT(1) as true or false.
      if (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")) {
        parseBoolean(batch, row, column);
        return;
      }
      if (MAYBE_THOUSANDS.matcher(text).matches()) {
        throw ValueParser.unreadable(
            batch, row, column, "is ambiguous: its point may separate thousands");
      }
    }
    if (target.type() == DataType.DECIMAL && takeNonFinite(batch, row, column)) {
      return;
    }
    BigDecimal value = decimal(batch, row, column);
    if (value.scale() > target.scale()) {
      if (value.signum() != 0 && value.stripTrailingZeros().scale() > target.scale()) {
        losses.incur(row, column, ValueParser.tooManyDigits(target.scale()), Remedy.ACCEPT_LOSS);
      }
      value = value.setScale(target.scale(), RoundingMode.HALF_UP);
    }
    batch.setAscii(row, column, value.toPlainString());
  }

  static BigDecimal decimal(ColumnBatch batch, int row, int column) {
    String text = ValueParser.trimmed(batch, row, column).replace('\u2212', '-');
    if (text.length() <= MOST_DIGITS && SURELY_GROUPED.matcher(text).matches()) {
      text = text.replace(",", "");
    }
    try {
      BigDecimal value = text.length() > MOST_DIGITS ? null : new BigDecimal(text);
      if (value == null || Math.abs((long) value.scale()) > MOST_DIGITS) {
        throw ValueParser.unreadable(batch, row, column, "has over " + MOST_DIGITS + " digits");
      }
      return value;
    } catch (NumberFormatException e) {
      throw ValueParser.unreadable(
          batch, row, column, "is not a number such as -1234.5 (no decimal comma, no unit)");
    }
  }

  static boolean takeNonFinite(ColumnBatch batch, int row, int column) {
    return ValueParser.takeWord(batch, row, column, "NaN", "Infinity", "-Infinity");
  }
}
