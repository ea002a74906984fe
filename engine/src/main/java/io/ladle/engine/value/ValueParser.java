package io.ladle.engine.value;

import io.ladle.engine.Remedy;
import io.ladle.engine.batch.BadValueException;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.Losses;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Turns values as people write them into the spelling of their column's {@link DataType}, and
 * refuses those that the database would change without a word.
 */
final class ValueParser {

  private static final Pattern NULL_WORD = Pattern.compile("(?i)null|nil|none|#?n/?a|\\\\N");

  private ValueParser() {}

  static CellParser of(Column column, Losses losses) {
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

  /** Takes the words for values that are not finite, which only some databases then accept. */
  static boolean takeWord(ColumnBatch batch, int row, int column, String... words) {
    String text = trimmed(batch, row, column);
    Optional<String> word = Arrays.stream(words).filter(text::equalsIgnoreCase).findFirst();
    word.ifPresent(found -> batch.setAscii(row, column, found));
    return word.isPresent();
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
