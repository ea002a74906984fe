package io.ladle.cli;

import io.ladle.engine.LadleException;
import io.ladle.engine.hive.Partition;
import io.ladle.engine.plan.FileType;
import io.ladle.engine.plan.HiveName;
import io.ladle.engine.plan.HivePlan;
import io.ladle.engine.plan.HivePlan.Creation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** Reads the Hive options. Sqoop's HCatalog flags are another spelling of the same. */
final class HiveOptions {
  private final Arguments arguments;

  HiveOptions(Arguments arguments) {
    this.arguments = arguments;
    arguments.allowOneOf(Option.HIVE_TABLE, Option.HCATALOG_TABLE);
    arguments.allowOneOf(Option.HIVE_DATABASE, Option.HCATALOG_DATABASE);
    arguments.allowOneOf(
        Option.HIVE_PARTITION, Option.HIVE_PARTITION_KEY, Option.HCATALOG_PARTITION_KEYS);
    arguments.allowOneOf(
        Option.CREATE_HIVE_TABLE,
        Option.CREATE_HCATALOG_TABLE,
        Option.DROP_AND_CREATE_HCATALOG_TABLE);
    arguments.needs(Option.HIVE_PARTITION_VALUE, Option.HIVE_PARTITION_KEY);
    arguments.needs(Option.HCATALOG_PARTITION_VALUES, Option.HCATALOG_PARTITION_KEYS);
  }

  /** Whether the tool works on a Hive table. */
  boolean areOn() {
    return arguments.has(Option.HCATALOG_TABLE)
        || arguments.tool() == Tool.CREATE_HIVE_TABLE
        || arguments.has(arguments.tool() == Tool.EXPORT ? Option.HIVE_TABLE : Option.HIVE_IMPORT);
  }

  /** Whether a partition is named, with a value for each key. */
  boolean nameOnePartition() {
    Map<String, Optional<String>> partition = partition();
    return !partition.isEmpty() && !partition.containsValue(Optional.empty());
  }

  void warnOfIdleOptions(Consumer<String> warnings) {
    boolean export = arguments.tool() == Tool.EXPORT;
    for (Option option : Option.values()) {
      boolean namesTable =
          option.group() == Option.Group.HIVE_TABLE || option.group() == Option.Group.HIVE_IMPORT;
      if (namesTable && arguments.has(option) && !areOn()) {
        warnings.accept(
            option
                + " has no effect without "
                + (export ? Option.HIVE_TABLE : Option.HIVE_IMPORT)
                + ".");
      } else if (option == Option.MAP_COLUMN_HIVE && export && arguments.has(option)) {
        warnings.accept(option + " has no effect on an export.");
      }
    }
  }

  /** {@code sourceTable} names the table where no option does. */
  HiveName name(Optional<String> sourceTable) {
    Optional<String> given = either(Option.HIVE_TABLE, Option.HCATALOG_TABLE);
    String typed =
        given.orElseGet(
            () ->
                sourceTable.orElseThrow(
                    () -> LadleException.usage("A query needs " + Option.HIVE_TABLE + ".")));
    Optional<String> database = either(Option.HIVE_DATABASE, Option.HCATALOG_DATABASE);
    if (typed.contains(".")) {
      String own = StringUtils.substringBefore(typed, ".");
      if (given.isPresent() && database.filter(other -> !other.equalsIgnoreCase(own)).isPresent()) {
        throw LadleException.usage(
            "The Hive table " + typed + " is not in the database " + database.orElse("") + ".");
      }
      return HiveName.of(
          Optional.of(database.orElse(own)), StringUtils.substringAfter(typed, "."), partition());
    }
    return HiveName.of(database, typed, partition());
  }

  private Optional<String> either(Option first, Option second) {
    return arguments.value(arguments.has(first) ? first : second);
  }

  private Map<String, Optional<String>> partition() {
    Map<String, Optional<String>> partition = new LinkedHashMap<>();
    arguments
        .value(Option.HIVE_PARTITION)
        .ifPresent(
            name ->
                Partition.named(name)
                    .values()
                    .forEach((key, value) -> partition.put(key, Optional.of(value))));
    arguments
        .value(Option.HIVE_PARTITION_KEY)
        .ifPresent(key -> partition.put(key, arguments.value(Option.HIVE_PARTITION_VALUE)));
    List<String> keys = arguments.list(Option.HCATALOG_PARTITION_KEYS);
    List<String> values = arguments.list(Option.HCATALOG_PARTITION_VALUES);
    if (values.size() > keys.size()) {
      throw LadleException.usage(
          Option.HCATALOG_PARTITION_VALUES + " has more values than there are keys.");
    }
    for (int i = 0; i < keys.size(); i++) {
      partition.put(keys.get(i), i < values.size() ? Optional.of(values.get(i)) : Optional.empty());
    }
    if (arguments.tool() == Tool.EXPORT && partition.containsValue(Optional.empty())) {
      throw LadleException.usage("An export needs a value for each partition key that it names.");
    }
    return partition;
  }

  HivePlan plan(Optional<String> sourceTable) {
    boolean manyTables = arguments.tool() == Tool.IMPORT_ALL_TABLES;
    if (manyTables && either(Option.HIVE_TABLE, Option.HCATALOG_TABLE).isPresent()) {
      throw LadleException.usage(
          "Each table keeps its own name in Hive. Give "
              + Option.HIVE_IMPORT
              + " and "
              + Option.HIVE_DATABASE
              + ".");
    }
    boolean hcatalog = arguments.has(Option.HCATALOG_TABLE);
    FileType type = FileOptions.type(arguments);
    // Airflow's operator says --as-textfile for any HCatalog table.
    boolean typeStated = type != FileType.TEXT || (arguments.has(Option.AS_TEXTFILE) && !hcatalog);
    HiveName name = name(sourceTable);
    return HivePlan.builder(name)
        .creation(creation(hcatalog))
        .overwrites(arguments.has(Option.HIVE_OVERWRITE))
        .addsColumns(arguments.has(Option.HIVE_ADD_COLUMNS))
        .location(
            arguments
                .value(Option.EXTERNAL_TABLE_DIR)
                .map(path -> manyTables ? path + "/" + name.table() : path))
        .columnTypes(arguments.pairs(Option.MAP_COLUMN_HIVE))
        .storageClause(arguments.value(Option.HCATALOG_STORAGE_STANZA))
        .fileType(Optional.of(type).filter(any -> typeStated))
        .escapesNewText(hcatalog || !arguments.has(Option.SQOOP_COMPATIBLE))
        .build();
  }

  private Creation creation(boolean hcatalog) {
    if (arguments.has(Option.DROP_AND_CREATE_HCATALOG_TABLE)) {
      return Creation.AGAIN;
    }
    if (arguments.has(Option.CREATE_HIVE_TABLE) || arguments.has(Option.CREATE_HCATALOG_TABLE)) {
      return Creation.ALWAYS;
    }
    return hcatalog && arguments.tool() != Tool.CREATE_HIVE_TABLE
        ? Creation.NEVER
        : Creation.IF_MISSING;
  }
}
