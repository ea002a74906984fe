package io.ladle.engine.format.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.Progress;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.format.FormatSettings;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.plan.Compression;
import io.ladle.engine.plan.OnLoss;
import io.ladle.engine.plan.TextFormat;
import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** One file for each test, written and read by Ladle, DuckDB or parquet-java's example writer. */
abstract class ParquetFixture {
  static final String NULL = "<null>";
  private static final Configuration CONFIGURATION = new Configuration();

  Path file;

  @BeforeEach
  void nameFile(@TempDir Path folder) {
    file = folder.resolve("data.parquet");
  }

  static Parquet format(Compression codec) {
    return new Parquet(
        FormatSettings.of("t", TextFormat.csv().build(), Optional.of(codec), 1, CONFIGURATION));
  }

  BatchWriter writer(Compression codec, List<Column> columns) throws IOException {
    Losses losses = new Losses(OnLoss.FAIL, columns, new Progress(line -> {}));
    return format(codec).newWriter(Files.newOutputStream(file), columns, losses);
  }

  /** Writes rows of cells joined by {@code |}, through one reused batch, and closes the writer. */
  static void write(BatchWriter writer, List<String> rows) throws IOException {
    try (writer) {
      ColumnBatch batch = new ColumnBatch(rows.get(0).split("\\|", -1).length);
      for (int first = 0; first < rows.size(); first += 1000) {
        batch.clear();
        for (String line : rows.subList(first, Math.min(rows.size(), first + 1000))) {
          int row = batch.addRow(0);
          String[] cells = line.split("\\|", -1);
          for (int i = 0; i < cells.length; i++) {
            batch.set(row, i, cells[i].equals(NULL) ? null : cells[i].getBytes(UTF_8));
          }
        }
        writer.write(batch);
      }
    }
  }

  /** Runs statements, in which FILE stands for the file, and returns the last one's rows. */
  List<String> duck(String... statements) throws SQLException {
    try (TestDatabase db = TestDatabase.duckDb()) {
      List<String> rows = List.of();
      for (String each : statements) {
        String sql = each.replace("FILE", "'" + file + "'");
        if (sql.startsWith("SELECT")) {
          rows = db.rows(sql);
        } else {
          db.execute(sql);
        }
      }
      return rows;
    }
  }

  void example(
      String schema,
      UnaryOperator<ExampleParquetWriter.Builder> options,
      List<Consumer<Group>> rows)
      throws IOException {
    MessageType type = MessageTypeParser.parseMessageType(schema);
    var builder =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withConf(new PlainParquetConfiguration())
            .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
            .withType(type);
    try (var writer = options.apply(builder).build()) {
      for (Consumer<Group> row : rows) {
        Group group = new SimpleGroup(type);
        row.accept(group);
        writer.write(group);
      }
    }
  }

  void example(String schema, Map<String, String> notes, Consumer<Group> row) throws IOException {
    example(schema, options -> options.withExtraMetaData(notes), List.of(row));
  }

  private InputFile input() throws IOException {
    return InputFile.under(new org.apache.hadoop.fs.Path(file.toUri()), CONFIGURATION).get(0);
  }

  List<Column> schema() throws IOException {
    return format(Compression.NONE).schemaOf(input());
  }

  BatchReader reader(List<Column> columns) throws IOException {
    return format(Compression.NONE).newReader(input(), columns);
  }

  List<String> read() throws Exception {
    return read(schema());
  }

  List<String> read(List<Column> columns) throws Exception {
    List<String> rows = new ArrayList<>();
    ColumnBatch batch = new ColumnBatch(columns.size());
    try (BatchReader reader = reader(columns)) {
      while (reader.read(batch)) {
        for (int row = 0; row < batch.rows(); row++) {
          StringJoiner cells = new StringJoiner("|");
          for (int i = 0; i < columns.size(); i++) {
            cells.add(batch.isNull(row, i) ? NULL : batch.string(row, i));
          }
          rows.add(cells.toString());
        }
      }
    }
    return rows;
  }
}
