package io.ladle.engine.format.text;

import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.Column;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.plan.TextFormat;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.LongPredicate;

/**
 * Reads delimited records whose ends a container already knows, so that a line end in one is data.
 * The container gives them as one stream, with {@link #END} after each.
 */
public final class FramedText {
  /** UTF-8 never has this byte. */
  public static final byte END = (byte) 0xff;

  /** Takes a record, which runs up to and with its end. */
  public interface Sink {
    void take(byte[] data, int start, int end) throws IOException;
  }

  private FramedText() {}

  /** Returns the columns that the first record names, and closes the stream. */
  public static List<Column> header(InputStream records, String file, TextFormat format)
      throws IOException {
    try (RecordScanner scanner = scan(records, file, format)) {
      return DelimitedText.columnsOfHeader(scanner);
    }
  }

  public static BatchReader newReader(
      InputStream records, String file, TextFormat format, List<Column> columns) {
    return new TextReader(
        scan(records, file, format), format, columns, FileFormat.EXPORT_BATCH_BYTES);
  }

  /** Gives the chosen records as they stand, and closes the stream. */
  public static void copy(
      InputStream records, String file, TextFormat format, LongPredicate keeps, Sink sink)
      throws IOException {
    try (RecordScanner scanner = scan(records, file, format)) {
      scanner.copy(format, keeps, sink);
    }
  }

  private static RecordScanner scan(InputStream records, String file, TextFormat format) {
    return new RecordScanner(records, file, format, END);
  }
}
