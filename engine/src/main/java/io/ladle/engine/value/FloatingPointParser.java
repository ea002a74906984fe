package io.ladle.engine.value;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.Losses;
import java.math.BigDecimal;

/**
 * Reads floats and doubles. A double takes the nearest value; a float must keep the digits given.
 */
final class FloatingPointParser implements CellParser {

  private final Column target;
  private final Losses losses;

  FloatingPointParser(Column target, Losses losses) {
    this.target = target;
    this.losses = losses;
  }

  @Override
  public void parse(ColumnBatch batch, int row, int column) {
    boolean single = target.type() == DataType.FLOAT;
    if (!single && target.scale() == Column.ANY_SCALE && isPlainDouble(batch, row, column)) {
      return;
    }
    String text = ValueParser.trimmed(batch, row, column);
    if (ExactNumberParser.takeNonFinite(batch, row, column)) {
      return;
    }
    BigDecimal given = ExactNumberParser.decimal(batch, row, column).stripTrailingZeros();
    // BigDecimal has no negative zero.
    String digits = given.signum() == 0 && text.startsWith("-") ? "-0" : given.toString();
    double value = single ? Float.parseFloat(digits) : Double.parseDouble(digits);
    if (Double.isInfinite(value)) {
      throw ValueParser.unreadable(batch, row, column, "is too large for the column");
    }
    String shortest = single ? Float.toString((float) value) : Double.toString(value);
    if ((value == 0 && given.signum() != 0) || (single && !keepsDigits(given, value))) {
      losses.incur(row, column, "would become " + shortest, Remedy.ACCEPT_LOSS);
    } else if (given.scale() > target.scale()
        && new BigDecimal(shortest).stripTrailingZeros().scale() > target.scale()) {
      losses.incur(row, column, ValueParser.tooManyDigits(target.scale()), Remedy.ACCEPT_LOSS);
    }
    // Databases read a float as a double first, for which "3.4028235E38" is out of range.
    batch.setAscii(row, column, Double.toString(value));
  }

  private static boolean keepsDigits(BigDecimal given, double value) {
    return given.doubleValue() == value
        || given.subtract(new BigDecimal(value)).abs().compareTo(given.ulp()) < 0;
  }

  private static boolean isPlainDouble(ColumnBatch batch, int row, int column) {
    byte[] data = batch.bytes().array();
    int start = batch.start(row, column);
    int length = batch.length(row, column);
    for (int i = start; i < start + length; i++) {
      // Java also reads hexadecimal and suffixes such as "1d", which no database does.
      if ((data[i] < '+' || data[i] > '9') && (data[i] | 0x20) != 'e') {
        return false;
      }
    }
    try {
      double value = JavaDoubleParser.parseDouble(data, start, length);
      return Double.isFinite(value) && (value != 0 || length <= "-0.0".length());
    } catch (NumberFormatException e) {
      return false;
    }
  }
}
