package io.ladle.engine.hive;

import io.ladle.engine.LadleException;
import io.ladle.engine.Names;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.plan.FileType;
import io.ladle.engine.plan.HivePlan;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.TextFormat;
import io.ladle.engine.plan.TypeRules;
import io.ladle.engine.value.FileColumns;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** The DDL that gives a source's columns a place in Hive. */
final class TableDefinition {
  private static final Pattern TYPE =
      Pattern.compile("(?i)[a-z]+(\\s*\\(\\s*\\d+\\s*(,\\s*\\d+\\s*)?\\))?");

  private final ImportPlan plan;
  private final HivePlan hive;
  private final List<Column> source;
  private final Map<String, String> comments;

  /** {@code comments} has the columns' by name, and the table's under the empty one. */
  TableDefinition(
      ImportPlan plan, HivePlan hive, List<Column> source, Map<String, String> comments) {
    this.plan = plan;
    this.hive = hive;
    this.source = source;
    this.comments = comments;
  }

  String create(String quotedName, Map<String, String> properties) {
    boolean avro =
        hive.fileType().equals(Optional.of(FileType.AVRO))
            || hive.storageClause()
                .filter(clause -> clause.matches("(?is).*\\bavro.*"))
                .isPresent();
    Map<Integer, String> columns = new TreeMap<>();
    definitions(avro).forEach(definition -> columns.put(columns.size(), definition));
    List<String> keys = new ArrayList<>();
    hive.name()
        .partition()
        .forEach(
            (key, value) -> {
              int index = Names.indexOf(key, Column.names(source));
              keys.add(
                  index >= 0 && !value.isPresent()
                      ? columns.remove(index)
                      : HiveSql.name(key) + " " + askedType(key).orElse("string"));
            });
    StringJoiner ddl = new StringJoiner(" ");
    ddl.add(hive.location().isPresent() ? "CREATE EXTERNAL TABLE" : "CREATE TABLE").add(quotedName);
    ddl.add("(" + String.join(", ", columns.values()) + ")" + comment(""));
    if (!keys.isEmpty()) {
      ddl.add("PARTITIONED BY (" + String.join(", ", keys) + ")");
    }
    String storage = hive.storageClause().orElseGet(this::storage);
    // The user's clause may end in properties, before which a location must stand.
    Matcher own = Pattern.compile("(?is)(.*?)\\btblproperties\\s*\\((.*)\\)\\s*").matcher(storage);
    ddl.add(own.matches() ? own.group(1) : storage);
    hive.location().ifPresent(path -> ddl.add("LOCATION " + HiveSql.literal(path)));
    StringJoiner all = new StringJoiner(", ", "TBLPROPERTIES (", ")").setEmptyValue("");
    if (own.matches()) {
      all.add(own.group(2));
    }
    properties.forEach(
        (key, value) -> all.add(HiveSql.literal(key) + " = " + HiveSql.literal(value)));
    return ddl.add(all.toString()).toString();
  }

  /** Returns the statements that add the source's columns with these indexes. */
  List<String> addColumns(HiveTable table, List<Integer> indexes) {
    HiveStorage storage = new HiveStorage(table);
    boolean avro = storage.fileType().equals(Optional.of(FileType.AVRO));
    String alter = "ALTER TABLE " + table.quotedName();
    List<String> statements = new ArrayList<>();
    if (storage.isText()
        && table.property(HiveStorage.ESCAPE).isPresent()
        && indexes.stream().map(columns(avro)::get).anyMatch(HiveColumn::isBinary)) {
      statements.add(
          alter + " SET TBLPROPERTIES " + HiveSql.properties(HiveStorage.SAFE_FOR_BINARY));
    }
    statements.add(
        alter
            + indexes.stream()
                .map(definitions(avro)::get)
                .collect(Collectors.joining(", ", " ADD COLUMNS (", ")"))
            + (table.keys().isEmpty() ? "" : " CASCADE"));
    return statements;
  }

  /** Refuses a type that is given for no column, or is not one. */
  void checkAskedTypes() {
    List<String> names = new ArrayList<>(Column.names(source));
    names.addAll(hive.name().partition().keySet());
    hive.columnTypes()
        .forEach(
            (name, type) -> {
              if (names.stream().noneMatch(name::equalsIgnoreCase)) {
                throw LadleException.usage(
                    "A Hive type is given for "
                        + name
                        + ", which is not a column."
                        + Names.suggestion(name, names));
              }
              if (!TYPE.matcher(type).matches()) {
                throw LadleException.usage(
                    "The Hive type for "
                        + name
                        + " is one such as STRING or DECIMAL(10,2), and not "
                        + type
                        + ".");
              }
            });
  }

  /** Returns the type that was asked for, as Hive spells it. */
  Optional<String> askedType(String column) {
    return hive.columnTypes().entrySet().stream()
        .filter(entry -> entry.getKey().equalsIgnoreCase(column))
        .map(
            entry ->
                StringUtils.deleteWhitespace(entry.getValue())
                    .toLowerCase(Locale.ROOT)
                    .replaceFirst("^integer$", "int")
                    .replaceFirst("^numeric", "decimal")
                    .replaceFirst("^decimal$", "decimal(10)")
                    .replaceFirst("^(decimal\\(\\d+)\\)", "$1,0)"))
        .findFirst();
  }

  private List<HiveColumn> columns(boolean avro) {
    List<HiveColumn> columns = new ArrayList<>();
    for (Column stored : stored(avro)) {
      columns.add(
          HiveColumn.of(
              stored.name(),
              askedType(source.get(columns.size()).name()).orElse(HiveColumn.typeOf(stored))));
    }
    return columns;
  }

  private List<String> definitions(boolean avro) {
    List<HiveColumn> columns = columns(avro);
    return IntStream.range(0, columns.size())
        .mapToObj(i -> columns.get(i).definition() + comment(source.get(i).name()))
        .collect(Collectors.toList());
  }

  private String comment(String name) {
    return comments.containsKey(name) ? " COMMENT " + HiveSql.literal(comments.get(name)) : "";
  }

  private List<Column> stored(boolean avro) {
    TypeRules rules = plan.types();
    // Hive's Avro has only milliseconds.
    Predicate<Column> holds =
        column ->
            FileFormat.isCommon(column)
                && !(avro && column.type().hasTimeOfDay() && column.scale() > 3);
    boolean typedFiles = hive.fileType().filter(type -> !type.isText()).isPresent();
    return rules.plainTypes() && !typedFiles
        ? FileColumns.inText(source, rules).stream()
            .map(column -> asInSqoop(holds.test(column) ? column : column.as(DataType.TEXT)))
            .collect(Collectors.toList())
        : FileColumns.inTypedFile(source, rules, true, holds);
  }

  private Column asInSqoop(Column column) {
    if (column.type().isTemporal()) {
      return column.as(DataType.TEXT);
    }
    if (column.type() == DataType.FLOAT && !hive.storageClause().isPresent()) {
      return column.as(DataType.DOUBLE);
    }
    boolean widened =
        column.type() == DataType.INTEGER
            && (column.precision() == Short.SIZE || hive.storageClause().isPresent());
    return widened
        ? column.as(DataType.INTEGER, Math.max(Integer.SIZE, column.precision()), 0)
        : column;
  }

  private String storage() {
    FileType type = hive.fileType().orElse(FileType.TEXT);
    if (!type.isText()) {
      return "STORED AS " + type;
    }
    TextFormat asked = plan.text();
    TextFormat.Builder text = HiveStorage.losslessText();
    if (asked.separatorStated()) {
      if (asked.fieldSeparator() > 127) {
        throw LadleException.usage("Hive takes only an ASCII character for a separator.");
      }
      text.fieldSeparator(asked.fieldSeparator());
    }
    if (asked.escapeStated() || !hive.escapesNewText()) {
      text.escape(asked.escapeStated() ? asked.escape() : TextFormat.NONE);
    }
    text.hiveNull(
        asked
            .nullString()
            .orElse(asked.nullNonString().orElse(hive.escapesNewText() ? "\\N" : "null")));
    return HiveStorage.rowFormat(text.build(), columns(false)) + " STORED AS " + type + "FILE";
  }
}
