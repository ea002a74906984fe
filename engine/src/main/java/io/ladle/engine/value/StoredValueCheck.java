package io.ladle.engine.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.ladle.engine.Remedy;
import io.ladle.engine.batch.CellReading;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.Losses;
import java.math.BigInteger;

/**
 * Catches what a database's column holds and a file's type of the same name does not: infinity,
 * NaN, a year past 9999, more digits than were declared.
 */
final class StoredValueCheck implements CellParser {
  private final Column type;
  private final Losses losses;

  StoredValueCheck(Column type, Losses losses) {
    this.type = type;
    this.losses = losses;
  }

  @Override
  public void parse(ColumnBatch batch, int row, int column) {
    int start = batch.start(row, column);
    if (!fits(batch.bytes().array(), start, start + batch.length(row, column))) {
      losses.incur(
          row,
          column,
          "does not fit its type in the file, and would become NULL",
          Remedy.KEEP_AS_TEXT);
      batch.setNull(row, column);
    }
  }

  private boolean fits(byte[] data, int start, int end) {
    if (data[end - 1] > '9') {
      return false;
    }
    switch (type.type()) {
      case INTEGER:
        return end - start <= type.precision() / 4
            || new BigInteger(new String(data, start, end - start, US_ASCII)).bitLength()
                < type.precision();
      case DECIMAL:
        return fitsDecimal(data, start, end);
      case TIME:
        return CellReading.twoDigits(data, start) < 24 && data[start + 2] == ':';
      default:
        return DateTimeParser.isPlainDate(data, start)
            && end - start <= "2020-01-31 23:59:59.".length() + Math.max(6, type.scale());
    }
  }

  private boolean fitsDecimal(byte[] data, int start, int end) {
    int length = end - start;
    // Most are short, and have just the declared digits after the point.
    if (length > type.scale()
        && length <= type.precision()
        && type.scale() > 0
        && data[end - type.scale() - 1] == '.') {
      return true;
    }
    int first = data[start] == '-' ? start + 1 : start;
    int point = ValueParser.skipDigits(data, first, end);
    int whole = data[first] == '0' ? point - first - 1 : point - first;
    return whole <= type.precision() - type.scale() && end - point - 1 <= type.scale();
  }
}
