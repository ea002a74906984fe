package io.ladle.engine.transfer;

import io.ladle.engine.LadleException;
import io.ladle.engine.Names;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.Excerpt;
import io.ladle.engine.format.RowSource;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A source of an export, with its own columns matched to the table's. */
final class ExportFile {
  private static final Pattern UNNAMED = Pattern.compile("_col\\d+");

  private final RowSource file;
  private final List<Column> schema;

  ExportFile(RowSource.Pending source, List<String> tableColumns) {
    file = source.open(tableColumns);
    schema = file.schema();
  }

  /** Whether the file has names. Older Hive numbers the columns of its ORC files instead. */
  private boolean goesByName() {
    return !schema.stream().allMatch(column -> UNNAMED.matcher(column.name()).matches());
  }

  /** Returns the file's columns under the table's names for them; none if it goes by position. */
  List<String> namesAmong(List<String> tableColumns) {
    List<String> names = new ArrayList<>();
    for (int i = 0; goesByName() && i < schema.size(); i++) {
      int found = Names.indexOfStored(schema.get(i).name(), tableColumns);
      if (found < 0) {
        String name = schema.get(i).name();
        throw LadleException.data(
            String.format(
                "%s has a column %s that the table lacks.%s",
                file, Excerpt.of(name), Names.suggestion(name, tableColumns)),
            file.isTyped() || i > 0 ? Remedy.CHOOSE_COLUMNS : Remedy.DECLARE_DELIMITERS);
      }
      names.add(tableColumns.get(found));
    }
    return names;
  }

  /** Returns the file's column for each target, or none if it has no schema. */
  List<Column> matching(List<Column> targets, boolean mayHaveMore) {
    if (schema.isEmpty() || (!goesByName() && schema.size() == targets.size())) {
      return schema;
    }
    List<String> names = Column.names(targets);
    Map<Integer, Column> matched = new TreeMap<>();
    for (Column stored : schema) {
      int found = Names.indexOfStored(stored.name(), names);
      if (found < 0 ? !mayHaveMore : matched.put(found, stored) != null) {
        throw LadleException.data(
            String.format(
                "%s has a column %s %s.",
                file, stored.name(), found < 0 ? "that the first file lacks" : "twice"),
            Remedy.CHOOSE_COLUMNS);
      }
    }
    for (int i = 0; i < names.size(); i++) {
      if (!matched.containsKey(i)) {
        throw LadleException.data(
            String.format(
                "%s has no column %s.%s",
                file, names.get(i), Names.suggestion(names.get(i), Column.names(schema))),
            Remedy.CHOOSE_COLUMNS);
      }
    }
    return new ArrayList<>(matched.values());
  }

  boolean isTyped() {
    return file.isTyped();
  }

  /** {@code stored} is what {@link #matching} gave. */
  BatchReader open(List<Column> targets, List<Column> stored) throws IOException {
    List<Column> wanted = new ArrayList<>(targets);
    for (int i = 0; i < stored.size(); i++) {
      wanted.set(i, targets.get(i).named(stored.get(i).name()));
    }
    return file.newReader(wanted);
  }

  String placeOf(ColumnBatch batch, int row) {
    return file.unit() + " " + batch.position(row) + " of " + file;
  }

  @Override
  public String toString() {
    return file.toString();
  }
}
