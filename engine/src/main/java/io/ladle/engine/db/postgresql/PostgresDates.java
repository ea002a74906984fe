package io.ladle.engine.db.postgresql;

import io.ladle.engine.batch.ColumnBatch;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** Links the server's years, {@code 0044-03-15 BC}, to a batch's, {@code -0043-03-15}. */
final class PostgresDates {
  private static final String BC = " BC";

  private PostgresDates() {}

  /** Also drops an instant's offset, which is that of the session's zone. */
  static void toBatchSpelling(ColumnBatch batch, int row, int column, boolean hasOffset) {
    byte[] data = batch.bytes().array();
    int start = batch.start(row, column);
    int end = start + batch.length(row, column);
    if (data[end - 1] == 'y') {
      return; // Infinity.
    }
    boolean beforeChrist = data[end - 1] == 'C';
    end -= beforeChrist ? BC.length() : 0;
    if (hasOffset) {
      do {
        end--;
      } while (data[end] != '+' && data[end] != '-');
    }
    batch.setSlice(row, column, start, end - start);
    if (beforeChrist) {
      String text = batch.string(row, column);
      int year = 1 - Integer.parseInt(text.substring(0, 4));
      batch.setAscii(row, column, (year < 0 ? "-" : "") + fourDigits(-year) + text.substring(4));
    } else if (data[start + 4] != '-') {
      batch.setAscii(row, column, "+" + batch.string(row, column));
    }
  }

  /** Whether the server reads the cell that starts here as it is, without a closer look. */
  static boolean isOrdinary(byte[] data, int start) {
    return data[start] > '0';
  }

  /** Leaves text that is in the server's spelling already as it is. */
  static String toServerSpelling(String text) {
    if (!text.matches("(-\\d+|0000)-.*")) {
      return StringUtils.removeStart(text, "+");
    }
    int yearEnd = text.indexOf('-', 1);
    return fourDigits(1L - Long.parseLong(text.substring(0, yearEnd)))
        + text.substring(yearEnd)
        + BC;
  }

  private static String fourDigits(long year) {
    return String.format(Locale.ROOT, "%04d", year);
  }
}
