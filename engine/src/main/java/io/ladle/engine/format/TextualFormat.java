package io.ladle.engine.format;

import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.fs.InputFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.LongPredicate;

/** A format whose records are text, and so can go from file to file byte for byte. */
public interface TextualFormat extends FileFormat {
  /** One output file. It is complete once it is closed. */
  interface Copier extends Closeable {
    /** Adds the records whose positions, as a reader gives them, are accepted. */
    void copy(InputFile from, LongPredicate keeps) throws IOException;
  }

  @Override
  default boolean isTyped() {
    return false;
  }

  /** False for a file that this format reads, but whose records are something else. */
  default boolean holdsText(InputFile file) throws IOException {
    return true;
  }

  /** Starts a file, with a header if the format has one. Closing the copier closes the stream. */
  Copier newCopier(OutputStream file, List<Column> columns, Losses losses) throws IOException;
}
