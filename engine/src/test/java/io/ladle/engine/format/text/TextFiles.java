package io.ladle.engine.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.Progress;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.plan.OnLoss;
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
    ColumnBatch batch = new ColumnBatch(columns.size());
    for (List<String> values : rows) {
      int row = batch.addRow(0);
      for (int column = 0; column < columns.size(); column++) {
        String value = values.get(column);
        batch.set(row, column, value == null ? null : value.getBytes(UTF_8));
      }
    }
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (TextWriter writer =
        new TextWriter(
            file, format, columns, new Losses(OnLoss.FAIL, columns, new Progress(line -> {})))) {
      writer.write(batch);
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
        ColumnBatch batch = batches[turn];
        IntStream.range(0, batch.rows())
            .mapToObj(
                row ->
                    IntStream.range(0, columns.size())
                        .mapToObj(c -> batch.isNull(row, c) ? null : batch.string(row, c))
                        .toList())
            .forEach(rows::add);
      }
    }
    return rows;
  }
}
