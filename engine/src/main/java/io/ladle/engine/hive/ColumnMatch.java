package io.ladle.engine.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.LadleException;
import io.ladle.engine.Names;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.BadValueException;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.Excerpt;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.plan.HiveName;
import io.ladle.engine.plan.OnLoss;
import io.ladle.engine.plan.TypeRules;
import io.ladle.engine.value.Conversion;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/** Pairs a source's columns with a table's by name, and says how they differ. */
final class ColumnMatch {
  private final HiveTable table;
  private final List<Column> source;
  private final Partition fixed;

  /** The table's own columns, and then the partition keys that take each row's value. */
  private final List<HiveColumn> filled = new ArrayList<>();

  /** The source's column for each of those, or -1. */
  private final int[] origins;

  ColumnMatch(HiveTable table, List<Column> source, Partition fixed) {
    this.table = table;
    this.source = source;
    this.fixed = fixed;
    filled.addAll(table.columns());
    table.keys().stream()
        .filter(key -> !fixed.values().containsKey(key.name()))
        .forEach(filled::add);
    List<String> names = Column.names(source);
    origins =
        filled.stream().mapToInt(column -> Names.indexOfStored(column.name(), names)).toArray();
  }

  /** Returns the keys that were given a value, in the table's order and Hive's spelling. */
  static Partition fixedKeys(HiveTable table, HiveName name) {
    List<String> keys = HiveColumn.names(table.keys());
    Map<Integer, String> values = new TreeMap<>();
    name.partition()
        .forEach(
            (key, value) -> {
              int index = Names.indexOf(key, keys);
              if (index < 0) {
                throw LadleException.usage(
                    String.format(
                        "The Hive table %s has no partition key %s. %s",
                        table,
                        key,
                        keys.isEmpty()
                            ? "It is not partitioned."
                            : "It has " + String.join(", ", keys) + "."));
              }
              value.ifPresent(text -> values.put(index, spelled(table.keys().get(index), text)));
            });
    Map<String, String> ordered = new LinkedHashMap<>();
    values.forEach((index, value) -> ordered.put(keys.get(index), value));
    return new Partition(ordered);
  }

  private static String spelled(HiveColumn key, String value) {
    if (value.isEmpty()) {
      throw LadleException.usage("The value of the partition key " + key.name() + " is empty.");
    }
    Optional<Column> type =
        key.column(9).filter(any -> key.isPlainKey() && !value.equals(Partition.NULL));
    if (!type.isPresent()) {
      return value;
    }
    List<Column> columns = Collections.singletonList(type.get());
    ColumnBatch cell = new ColumnBatch(1);
    cell.set(cell.addRow(1), 0, value.getBytes(UTF_8));
    try {
      Conversion.toDeclared(
              Collections.singletonList(type.get().as(DataType.TEXT)),
              columns,
              TypeRules.builder().build(),
              Losses.uncounted(OnLoss.FAIL, columns))
          .apply(cell);
    } catch (BadValueException e) {
      throw LadleException.usage(
          String.format(
              "The partition key %s is of type %s, and %s does not fit that.",
              key.name(), key.type(), Excerpt.of(value)));
    }
    return type.get().type() == DataType.INTEGER
        ? new BigInteger(cell.string(0, 0)).toString()
        : cell.string(0, 0);
  }

  List<HiveColumn> filled() {
    return filled;
  }

  int[] origins() {
    return origins;
  }

  List<HiveColumn> dynamicKeys() {
    return filled.subList(table.columns().size(), filled.size());
  }

  /** Returns the source's columns that the table lacks. */
  List<Integer> added() {
    return IntStream.range(0, source.size())
        .filter(i -> !ArrayUtils.contains(origins, i))
        .boxed()
        .collect(Collectors.toList());
  }

  /** Refuses a difference. New columns may be allowed, and so may columns that nothing fills. */
  void check(String sourceName, boolean allowsAdded, boolean allowsUnfilled) {
    for (int i = table.columns().size(); i < origins.length; i++) {
      if (origins[i] < 0) {
        throw LadleException.usage(
            String.format(
                "The Hive table %s is partitioned by %s, which has no value and is not a column of %s.",
                table, filled.get(i).name(), sourceName),
            Remedy.NAME_PARTITION);
      }
    }
    for (String key : fixed.values().keySet()) {
      if (Names.indexOf(key, Column.names(source)) >= 0) {
        throw LadleException.usage(
            String.format(
                "The partition key %s is given a value, and is also a column of %s. Leave out one of the two.",
                key, sourceName));
      }
    }
    List<String> added =
        added().stream().map(i -> source.get(i).name()).collect(Collectors.toList());
    List<String> unfilled =
        IntStream.range(0, origins.length)
            .filter(i -> origins[i] < 0)
            .mapToObj(i -> filled.get(i).name())
            .collect(Collectors.toList());
    boolean lacks = !unfilled.isEmpty() && !allowsUnfilled;
    if (lacks || (!added.isEmpty() && !allowsAdded)) {
      throw LadleException.usage(
          String.format(
              "The columns of %s differ from those of the Hive table %s.%s%s",
              sourceName,
              table,
              added.isEmpty() ? "" : " Only in the source: " + String.join(", ", added) + ".",
              unfilled.isEmpty() ? "" : " Only in Hive: " + String.join(", ", unfilled) + "."),
          lacks ? Remedy.ALIGN_HIVE_COLUMNS : Remedy.ADD_HIVE_COLUMNS);
    }
  }
}
