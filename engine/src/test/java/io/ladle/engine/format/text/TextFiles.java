package io.ladle.engine.format.text;

import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.format.RowFiles;
import io.ladle.engine.plan.TextFormat;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes and reads text files in memory, with rows as lists of strings and NULL as null. */
final class TextFiles {
  private TextFiles() {}

  static List<Column> columns(DataType... types) {
    return IntStream.range(0, types.length)
        .mapToObj(
            i ->
                Column.of("col" + i, types[i])
                    .inDatabase(Types.OTHER, i == 0 && types[i] == DataType.INTEGER))
        .toList();
  }

  static byte[] write(TextFormat format, List<Column> columns, List<List<String>> rows)
      throws IOException {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (TextWriter writer = new TextWriter(file, format, columns, RowFiles.noLosses(columns))) {
      writer.write(RowFiles.batchOf(columns, rows));
    }
    return file.toByteArray();
  }

  static List<List<String>> read(
      TextFormat format, List<Column> columns, InputStream file, int batchBytes)
      throws IOException {
    List<List<String>> rows = new ArrayList<>();
    ColumnBatch[] batches = {new ColumnBatch(columns.size()), new ColumnBatch(columns.size())};
    try (TextReader reader =
        new TextReader(new RecordScanner(file, "f", format), format, columns, batchBytes)) {
      for (int turn = 0; reader.read(batches[turn]); turn ^= 1) {
        rows.addAll(RowFiles.rowsOf(batches[turn]));
      }
    }
    return rows;
  }
}
