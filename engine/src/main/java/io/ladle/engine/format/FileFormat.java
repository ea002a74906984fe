package io.ladle.engine.format;

import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.fs.InputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** A kind of data file. */
public interface FileFormat {
  /** About how much a reader puts in a batch. Each becomes a statement, so it is not small. */
  int EXPORT_BATCH_BYTES = 1024 * 1024;

  /** Returns what follows {@code part-m-00000} in a file's name. */
  String extension();

  /** Starts a file. Closing the writer closes the stream. */
  BatchWriter newWriter(OutputStream file, List<Column> columns, Losses losses) throws IOException;

  /** Returns the names that the file gives its columns, or none if it goes by position. */
  List<String> columnNames(InputFile file) throws IOException;

  /**
   * Opens a file whose cells go into these columns. They are still to be put through a {@link
   * ValueParser}.
   */
  BatchReader newReader(InputFile file, List<Column> columns) throws IOException;
}
