package io.ladle.engine.value;

import io.ladle.engine.Remedy;
import io.ladle.engine.batch.BadValueException;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.Losses;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Turns values as people write them into the spelling of their column's {@link DataType}, and
 * refuses those that the database would change without a word.
 */
public final class ValueParser {
  /** Checks one cell that is not NULL, and rewrites it if its spelling is unusual. */
  interface CellParser {
    void parse(ColumnBatch batch, int row, int column);
  }

  private static final Pattern NULL_WORD = Pattern.compile("(?i)null|nil|none|#?n/?a|\\\\N");

  private final CellParser[] parsers;

  public ValueParser(List<Column> columns, Losses losses) {
    parsers = columns.stream().map(column -> parserOf(column, losses)).toArray(CellParser[]::new);
  }

  private static CellParser parserOf(Column column, Losses losses) {
    switch (column.type()) {
      case BOOLEAN:
        return ExactNumberParser::parseBoolean;
      case INTEGER:
      case DECIMAL:
        return new ExactNumberParser(column, losses);
      case FLOAT:
      case DOUBLE:
        return new FloatingPointParser(column, losses);
      case DATE:
      case TIME:
      case TIMESTAMP:
      case INSTANT:
        return new DateTimeParser(column, losses);
      case TEXT:
        return new Utf8Checker();
      case BINARY:
        return (batch, row, index) -> {};
    }
    throw new AssertionError(column);
  }

  /** Parses every cell, and throws {@link BadValueException} for the first that is bad. */
  public void parse(ColumnBatch batch) {
    for (int row = 0; row < batch.rows(); row++) {
      for (int column = 0; column < parsers.length; column++) {
        if (!batch.isNull(row, column)) {
          parsers[column].parse(batch, row, column);
        }
      }
    }
  }

  /** Returns the cell without the spaces that people put around numbers and dates. */
  static String trimmed(ColumnBatch batch, int row, int column) {
    return StringUtils.strip(batch.string(row, column), " \t\u00a0");
  }

  static BadValueException unreadable(ColumnBatch batch, int row, int column, String problem) {
    boolean meansNull = NULL_WORD.matcher(trimmed(batch, row, column)).matches();
    return new BadValueException(
        row, column, problem, meansNull ? Remedy.DECLARE_NULL_TEXT : Remedy.CORRECT_INPUT);
  }

  static String tooManyDigits(int scale) {
    return "has more than the " + scale + " digits after the point that the column keeps";
  }

  /** Returns where the run of digits that begins at {@code start} ends. */
  static int skipDigits(byte[] data, int start, int end) {
    int at = start;
    while (at < end && data[at] >= '0' && data[at] <= '9') {
      at++;
    }
    return at;
  }
}
