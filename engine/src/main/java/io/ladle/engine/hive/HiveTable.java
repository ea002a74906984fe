package io.ladle.engine.hive;

import io.ladle.engine.fs.Document;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.commons.text.StringEscapeUtils;

/** What Hive says of a table, or of one partition of it. */
final class HiveTable {
  private static final String SERDE = "SerDe Library:";
  private static final String INPUT_FORMAT = "InputFormat:";

  private final String name;
  private final List<HiveColumn> columns = new ArrayList<>();
  private final List<HiveColumn> keys = new ArrayList<>();
  private final Map<String, String> details = new HashMap<>();
  private final Map<String, String> parameters = new HashMap<>();
  private final Map<String, String> serdeParameters = new HashMap<>();
  private boolean hasStatistics;

  private HiveTable(String name) {
    this.name = name;
  }

  /** Reads the rows of DESCRIBE FORMATTED, the one form that no authorizer needs a setting for. */
  static HiveTable parse(String name, List<String[]> rows) {
    HiveTable table = new HiveTable(name.toLowerCase(Locale.ROOT));
    String section = "";
    for (String[] row : rows) {
      String first = StringUtils.stripEnd(row[0], " ");
      boolean listsColumns = section.isEmpty() || section.equals("# Partition Information");
      if (row[1] == null) {
        section = first.isEmpty() ? section : first;
      } else if (listsColumns && !first.isEmpty() && !first.equals("# col_name")) {
        (section.isEmpty() ? table.columns : table.keys).add(HiveColumn.of(first, row[1].trim()));
      } else if (!first.isEmpty()) {
        table.details.putIfAbsent(first, StringUtils.stripEnd(row[1], " "));
      } else if (section.endsWith("Parameters:") || section.endsWith("Params:")) {
        // Values are padded, so a separator that is a space arrives empty.
        String value =
            StringEscapeUtils.unescapeJava(StringUtils.stripEnd(Objects.toString(row[2], ""), " "));
        (section.endsWith("Params:") ? table.serdeParameters : table.parameters)
            .put(row[1].trim(), value);
      }
    }
    table.columns.removeAll(table.keys);
    table.hasStatistics = table.parameters.containsKey("COLUMN_STATS_ACCURATE");
    return table;
  }

  /** Completes a partition's description with what it takes from this table. */
  HiveTable complete(HiveTable partition) {
    partition.parameters.clear();
    partition.parameters.putAll(parameters);
    details.forEach(partition.details::putIfAbsent);
    return partition;
  }

  /** Returns all that it takes to read the table's text without Hive. */
  Document toDocument() {
    Document document =
        new Document()
            .set("hive.table", this)
            .set("hive.serde", serde())
            .set("hive.input-format", inputFormat())
            .setList(
                "hive.types", columns.stream().map(HiveColumn::type).collect(Collectors.toList()));
    HiveStorage.TEXT_PROPERTIES.forEach(
        key -> property(key).ifPresent(value -> document.set("hive.property." + key, value)));
    return document;
  }

  /** Whether a partition has this one's columns and format. */
  boolean storesAs(HiveTable partition) {
    return partition.columns.equals(columns)
        && partition.toDocument().values().equals(toDocument().values());
  }

  static HiveTable of(Document document) {
    String qualified = document.get("hive.table").orElse("");
    HiveTable table = new HiveTable(StringUtils.substringAfter(qualified, "."));
    table.details.put("Database:", StringUtils.substringBefore(qualified, "."));
    table.details.put(SERDE, document.get("hive.serde").orElse(""));
    table.details.put(INPUT_FORMAT, document.get("hive.input-format").orElse(""));
    document.list("hive.types").forEach(type -> table.columns.add(HiveColumn.of("", type)));
    HiveStorage.TEXT_PROPERTIES.forEach(
        key ->
            document
                .get("hive.property." + key)
                .ifPresent(value -> table.parameters.put(key, value)));
    return table;
  }

  private String detail(String key) {
    return details.getOrDefault(key, "");
  }

  String database() {
    return detail("Database:");
  }

  String name() {
    return name;
  }

  String quotedName() {
    return HiveSql.table(Optional.of(database()), name);
  }

  /** The columns that its files hold. */
  List<HiveColumn> columns() {
    return columns;
  }

  List<HiveColumn> keys() {
    return keys;
  }

  /** Empty for a view. */
  String location() {
    return detail("Location:");
  }

  String created() {
    return detail("CreateTime:");
  }

  String serde() {
    return detail(SERDE);
  }

  String inputFormat() {
    return detail(INPUT_FORMAT);
  }

  /** As for Hive's readers, the table's own properties win over its serde's. */
  Optional<String> property(String key) {
    return Optional.ofNullable(parameters.getOrDefault(key, serdeParameters.get(key)));
  }

  boolean isView() {
    return detail("Table Type:").endsWith("VIEW");
  }

  boolean isTransactional() {
    return Boolean.parseBoolean(property("transactional").orElse(""));
  }

  /** Whether its rows are simply those of the files in its directories. */
  boolean isPlainFiles() {
    return !isView()
        && !isTransactional()
        && !property("storage_handler").isPresent()
        && !details.containsKey("Stored As SubDirectories:");
  }

  boolean isBucketed() {
    return NumberUtils.toInt(detail("Num Buckets:")) > 0;
  }

  /** Whether Hive may answer a query from counts that new files would make wrong. */
  boolean hasStatistics() {
    return hasStatistics;
  }

  @Override
  public String toString() {
    return database() + "." + name;
  }
}
