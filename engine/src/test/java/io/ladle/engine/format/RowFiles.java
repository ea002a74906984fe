package io.ladle.engine.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.Progress;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.plan.Compression;
import io.ladle.engine.plan.OnLoss;
import io.ladle.engine.plan.TextFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** Writes and reads a local file in any format, with cells as strings and NULL as null. */
public final class RowFiles {
  public static final Configuration HADOOP = new Configuration();

  private RowFiles() {}

  public static FormatSettings settings(TextFormat text, Compression codec) {
    return FormatSettings.of("orders", text, Optional.of(codec), 1, HADOOP);
  }

  public static List<String> row(String... cells) {
    return Arrays.asList(cells);
  }

  public static void write(
      FileFormat format, Path file, List<Column> columns, List<List<String>> rows)
      throws IOException {
    try (BatchWriter writer =
        format.newWriter(Files.newOutputStream(file), columns, noLosses(columns))) {
      writer.write(batchOf(columns, rows));
    }
  }

  public static Losses noLosses(List<Column> columns) {
    return new Losses(OnLoss.FAIL, columns, new Progress(line -> {}));
  }

  public static ColumnBatch batchOf(List<Column> columns, List<List<String>> rows) {
    ColumnBatch batch = new ColumnBatch(columns.size());
    for (List<String> values : rows) {
      int row = batch.addRow(0);
      for (int column = 0; column < columns.size(); column++) {
        String value = values.get(column);
        batch.set(row, column, value == null ? null : value.getBytes(UTF_8));
      }
    }
    return batch;
  }

  public static List<List<String>> rowsOf(ColumnBatch batch) {
    return IntStream.range(0, batch.rows())
        .mapToObj(
            row ->
                IntStream.range(0, batch.columns())
                    .mapToObj(c -> batch.isNull(row, c) ? null : batch.string(row, c))
                    .toList())
        .toList();
  }

  public static InputFile input(Path file) throws IOException {
    return InputFile.under(new org.apache.hadoop.fs.Path(file.toUri()), HADOOP).get(0);
  }

  public static List<List<String>> read(FileFormat format, Path file, List<Column> columns)
      throws IOException, SQLException {
    List<List<String>> rows = new ArrayList<>();
    ColumnBatch batch = new ColumnBatch(columns.size());
    try (BatchReader reader = format.newReader(input(file), columns)) {
      while (reader.read(batch)) {
        rows.addAll(rowsOf(batch));
      }
    }
    return rows;
  }
}
