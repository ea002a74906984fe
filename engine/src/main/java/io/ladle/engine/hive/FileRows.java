package io.ladle.engine.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.Formats;
import io.ladle.engine.format.RowSource;
import io.ladle.engine.fs.InputFile;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** One file of a table, with its partition's values, and NULL for columns that were added since. */
final class FileRows implements RowSource {
  private final RowSource file;
  private final HiveTable table;
  private final Partition partition;
  private final List<Column> schema = new ArrayList<>();

  FileRows(RowSource file, HiveTable table, Partition partition, List<HiveColumn> exported) {
    this.file = file;
    this.table = table;
    this.partition = partition;
    for (HiveColumn column : exported) {
      int index = schema.size();
      schema.add(
          index < file.schema().size()
              ? file.schema().get(index).named(column.name())
              : Column.of(column.name(), DataType.TEXT));
    }
  }

  /** Opens a file of a table or a partition, unless Hive might read other rows from it. */
  static Optional<RowSource> seenAsByHive(
      InputFile file, FileFormat format, HiveTable place, int hiveVersion) throws IOException {
    HiveStorage storage = new HiveStorage(place);
    // Hive 3 does not say in its own files what their oldest dates mean.
    boolean unstatedCalendar =
        hiveVersion == 3
            && !storage.isText()
            && !file.path().getName().startsWith("part-m-")
            && place.columns().stream().anyMatch(column -> column.type().matches("date|timestamp"));
    return unstatedCalendar || !storage.fileType().equals(Optional.of(Formats.typeOf(file)))
        ? Optional.empty()
        : Optional.of(RowSource.of(file, format)).filter(rows -> seesAsHiveDoes(rows, place));
  }

  /** Whether the file has the table's first columns. Hive has rules of its own for any other. */
  private static boolean seesAsHiveDoes(RowSource file, HiveTable table) {
    List<Column> stored = file.schema();
    return stored.size() <= table.columns().size()
        && IntStream.range(0, stored.size())
            .allMatch(
                i -> {
                  HiveColumn declared = table.columns().get(i);
                  Column own = stored.get(i);
                  boolean named =
                      own.name().equalsIgnoreCase(declared.name()) || own.name().equals("_col" + i);
                  return named
                      && declared
                          .column(9)
                          .filter(
                              type ->
                                  type.type() == own.type()
                                      && (type.type() != DataType.DECIMAL
                                          || type.scale() == own.scale()))
                          .isPresent();
                });
  }

  @Override
  public List<Column> schema() {
    return schema;
  }

  @Override
  public boolean isTyped() {
    return file.isTyped();
  }

  @Override
  public String unit() {
    return file.unit();
  }

  @Override
  public BatchReader newReader(List<Column> wanted) throws IOException {
    List<String> names = Column.names(wanted);
    List<Column> read = new ArrayList<>();
    int[] origins = new int[wanted.size()];
    Arrays.fill(origins, -1);
    int stored = file.isTyped() ? file.schema().size() : table.columns().size();
    for (int i = 0; i < stored; i++) {
      HiveColumn declared = table.columns().get(i);
      int target = names.indexOf(declared.name());
      if (target >= 0) {
        origins[target] = read.size();
      }
      if (!file.isTyped()) {
        // Text has no way to pass a field over. A string is read as what it is to become.
        Column own = declared.column(9).orElseThrow(IllegalStateException::new);
        read.add(target >= 0 && own.type() == DataType.TEXT ? wanted.get(target) : own);
      } else if (target >= 0 || (read.isEmpty() && i == stored - 1)) {
        read.add(file.schema().get(i));
      }
    }
    return new Reader(file.newReader(read), read.size(), origins, names);
  }

  private final class Reader implements BatchReader {
    private final BatchReader rows;
    private final int columns;
    private final int[] origins;
    private final List<String> names;
    private final Map<ColumnBatch, ColumnBatch> twins = new java.util.WeakHashMap<>();

    Reader(BatchReader rows, int columns, int[] origins, List<String> names) {
      this.rows = rows;
      this.columns = columns;
      this.origins = origins;
      this.names = names;
    }

    @Override
    public boolean read(ColumnBatch batch) throws IOException, SQLException {
      ColumnBatch stored =
          twins.computeIfAbsent(batch, any -> new ColumnBatch(columns, batch.bytes()));
      if (!rows.read(stored)) {
        return false;
      }
      batch.project(stored, origins);
      partition
          .values()
          .forEach(
              (key, value) -> {
                int column = names.indexOf(key);
                byte[] cell = value.equals(Partition.NULL) ? null : value.getBytes(UTF_8);
                for (int row = 0; column >= 0 && row < batch.rows(); row++) {
                  batch.set(row, column, cell);
                }
              });
      return true;
    }

    @Override
    public void close() throws IOException, SQLException {
      rows.close();
    }
  }

  @Override
  public String toString() {
    return file.toString();
  }
}
