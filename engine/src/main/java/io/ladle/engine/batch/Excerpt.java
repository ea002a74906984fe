package io.ladle.engine.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.commons.lang3.StringUtils;

/** Shows a value in a message: short, quoted and on one line. */
public final class Excerpt {
  private static final int LONGEST = 60;

  private Excerpt() {}

  public static String of(ColumnBatch batch, int row, int column) {
    return batch.isNull(row, column)
        ? "NULL"
        : of(batch.bytes().array(), batch.start(row, column), batch.length(row, column));
  }

  public static String of(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return of(bytes, 0, bytes.length);
  }

  public static String of(byte[] data, int start, int length) {
    String text = new String(data, start, Math.min(length, 4 * LONGEST), UTF_8);
    StringBuilder shown = new StringBuilder("'");
    for (char c : StringUtils.abbreviate(text, LONGEST).toCharArray()) {
      int named = "\n\r\t".indexOf(c);
      if (named >= 0) {
        shown.append('\\').append("nrt".charAt(named));
      } else if (Character.isISOControl(c)) {
        shown.append(String.format("\\%03o", (int) c));
      } else {
        shown.append(c);
      }
    }
    return shown.append('\'').toString();
  }
}
