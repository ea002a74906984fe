package io.ladle.engine.format.text;

import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.format.TextualFormat;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.plan.TextFormat;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.LongPredicate;

/** Copies chosen records from text files into one, as they stand. */
final class TextCopier implements TextualFormat.Copier {
  private static final int BUFFER = 64 * 1024;

  private final OutputStream out;
  private final TextFormat format;
  private boolean started;

  TextCopier(OutputStream file, TextFormat format, List<Column> columns, Losses losses)
      throws IOException {
    out = new BufferedOutputStream(file, BUFFER);
    this.format = format;
    new TextWriter(out, format, columns, losses).flush();
    started = format.header() == TextFormat.Header.PRESENT;
  }

  @Override
  public void copy(InputFile from, LongPredicate keeps) throws IOException {
    try (RecordScanner records = DelimitedText.scan(from, format)) {
      records.copy(format, keeps, this::write);
    }
  }

  private void write(byte[] data, int start, int end) throws IOException {
    // Readers drop the mark that opens a file, and this one is a part of a value.
    if (!started && ByteVector.startsWith(data, start, end, Delimiters.BYTE_ORDER_MARK)) {
      out.write(Delimiters.BYTE_ORDER_MARK);
    }
    started = true;
    out.write(data, start, end - start);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
