package io.ladle.engine.merge;

import io.ladle.engine.LadleException;
import io.ladle.engine.Names;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.Formats;
import io.ladle.engine.format.TextualFormat;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.plan.FileType;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Files that hold every column themselves. */
public final class PlainRows extends StoredRows {
  private final FileType type;

  public PlainRows(FileType type, FileFormat format, List<Column> columns, List<Column> source) {
    this(type, format, columns, source, IntStream.range(0, columns.size()).toArray());
  }

  public PlainRows(
      FileType type, FileFormat format, List<Column> columns, List<Column> source, int[] origins) {
    super(format, columns, columns.size(), source, origins);
    this.type = type;
  }

  @Override
  protected BatchReader newReader(Part part, List<Column> wanted) throws IOException {
    if (!format().isTyped()) {
      int[] fields = wanted.stream().mapToInt(columns()::indexOf).toArray();
      BatchReader all = format().newReader(part.file, columns());
      return wanted.equals(columns()) ? all : all.projected(columns().size(), fields);
    }
    List<Column> schema = format().schemaOf(part.file);
    return format()
        .newReader(
            part.file,
            wanted.stream()
                .map(column -> twinOf(column, schema).orElse(column))
                .collect(Collectors.toList()));
  }

  /** Text names no types, so only its values can show that it has other columns. */
  @Override
  public boolean hasRows(Part part) throws IOException {
    try {
      return read(part, columns(), 1, parsing(columns())::apply);
    } catch (LadleException e) {
      throw new LadleException(
          e.kind(),
          "Cannot merge with files that are unlike the new rows. " + e.getMessage(),
          e.remedy().filter(remedy -> remedy != Remedy.CORRECT_INPUT).orElse(null),
          e);
    }
  }

  private static Optional<Column> twinOf(Column column, List<Column> schema) {
    int index = Names.indexOfStored(column.name(), Column.names(schema));
    return index < 0 ? Optional.empty() : Optional.of(schema.get(index));
  }

  @Override
  public boolean isOutdated(InputFile file) throws IOException {
    FileType found = Formats.typeOf(file);
    if (found != type) {
      throw unlike(file, "is stored as " + found + ", and the new rows as " + type);
    }
    List<Column> schema = format().schemaOf(file);
    if (format() instanceof TextualFormat) {
      if (!schema.isEmpty() && !Column.names(schema).equals(Column.names(columns()))) {
        throw otherColumns(file, schema);
      }
      return !((TextualFormat) format()).holdsText(file);
    }
    // Hive and Spark leave out the columns of some files that have no rows.
    if (schema.isEmpty()) {
      return true;
    }
    if (schema.size() != columns().size()) {
      throw otherColumns(file, schema);
    }
    boolean outdated = false;
    for (Column column : columns()) {
      Column twin = twinOf(column, schema).orElseThrow(() -> otherColumns(file, schema));
      if (twin.type() != column.type()) {
        throw unlike(
            file,
            String.format(
                "has the column %s as %s, and the new rows have it as %s",
                twin.name(), twin.type(), column.type()));
      }
      outdated |= differInWidth(twin, column);
    }
    return outdated;
  }

  private static boolean differInWidth(Column one, Column other) {
    return one.type() == DataType.DECIMAL
        ? one.precision() != other.precision() || one.scale() != other.scale()
        : one.type() == DataType.INTEGER
            && (one.precision() > Integer.SIZE) != (other.precision() > Integer.SIZE);
  }

  private LadleException otherColumns(InputFile file, List<Column> schema) {
    return unlike(
        file,
        String.format(
            "has the columns %s, and the new rows have %s",
            String.join(", ", Column.names(schema)), String.join(", ", Column.names(columns()))));
  }

  private static LadleException unlike(InputFile file, String how) {
    return LadleException.usage("Cannot merge with " + file + ": it " + how + ".");
  }
}
