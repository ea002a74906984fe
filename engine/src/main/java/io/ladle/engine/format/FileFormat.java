package io.ladle.engine.format;

import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.fs.InputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** A kind of data file. One instance serves all the threads of a run. */
public interface FileFormat {
  /** About how much a reader puts in a batch. Each becomes a statement, so it is not small. */
  int EXPORT_BATCH_BYTES = 1024 * 1024;

  /** Returns what follows {@code part-m-00000} in a file's name. */
  String extension();

  /** Whether its values have types. If not, they are text that the table's types give meaning. */
  boolean isTyped();

  /**
   * Whether a typed format has an exact type for the column, which Hive and Spark also read. Any
   * other column is written as text.
   */
  default boolean holds(Column column) {
    return isCommon(column);
  }

  /** Whether Hive, Spark and all the typed formats have an exact type for the column. */
  static boolean isCommon(Column column) {
    switch (column.type()) {
      case DECIMAL:
        return column.precision() > 0
            && column.precision() <= 38
            && column.scale() >= 0
            && column.scale() <= column.precision();
      case TIME:
        return false;
      case TIMESTAMP:
      case INSTANT:
        return column.scale() <= 6;
      default:
        return true;
    }
  }

  /**
   * Starts a file. Closing the writer closes the stream. A typed format is given only columns that
   * it {@link #holds}, with values that fit them, dates in the years 0 to 9999, and instants in
   * UTC.
   */
  BatchWriter newWriter(OutputStream file, List<Column> columns, Losses losses) throws IOException;

  /** As {@link #newWriter}, but the stream is closed if the writer cannot be made. */
  default BatchWriter start(OutputStream file, List<Column> columns, Losses losses)
      throws IOException {
    try {
      return newWriter(file, columns, losses);
    } catch (IOException | RuntimeException e) {
      org.apache.hadoop.io.IOUtils.closeStream(file);
      throw e;
    }
  }

  /** Returns a format whose files, given that file's columns, name and describe them as it does. */
  default FileFormat modelledOn(InputFile file) throws IOException {
    return this;
  }

  /** Returns what a row's position in a file counts. */
  default String unit() {
    return "record";
  }

  /**
   * Returns the file's columns, or none if it goes by position. An instant is in UTC. A column that
   * cannot be read is given as text, and refused only if a reader is asked for it.
   */
  List<Column> schemaOf(InputFile file) throws IOException;

  /**
   * Opens a file for the table's {@code columns}, each under its name in {@link #schemaOf} if there
   * is one. A typed format spells the cells as the types of its schema; the caller converts them.
   */
  BatchReader newReader(InputFile file, List<Column> columns) throws IOException;
}
