package io.ladle.engine.format;

import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.Column;
import io.ladle.engine.fs.InputFile;
import java.io.IOException;
import java.util.List;

/** Rows for an export: one file, or the result of one query. */
public interface RowSource {
  /** A source that has not been opened yet. */
  interface Pending {
    RowSource open(List<String> tableColumns);
  }

  /** Says how a file is read. */
  interface Opener {
    RowSource open(InputFile file, List<String> tableColumns) throws IOException;
  }

  /** Returns the columns, or none if they go by position. */
  List<Column> schema();

  /** See {@link FileFormat#isTyped}. */
  boolean isTyped();

  /** See {@link FileFormat#newReader}. */
  BatchReader newReader(List<Column> columns) throws IOException;

  /** Returns "line" or "record": what a row's position counts. */
  String unit();

  static RowSource of(InputFile file, FileFormat format) throws IOException {
    List<Column> schema = format.schemaOf(file);
    return new RowSource() {
      @Override
      public List<Column> schema() {
        return schema;
      }

      @Override
      public boolean isTyped() {
        return format.isTyped() && !schema.isEmpty();
      }

      @Override
      public BatchReader newReader(List<Column> columns) throws IOException {
        return format.newReader(file, columns);
      }

      @Override
      public String unit() {
        return format.unit();
      }

      @Override
      public String toString() {
        return file.toString();
      }
    };
  }
}
