package io.ladle.cli;

import io.ladle.engine.LadleException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** A job as Sqoop's metastore holds it, and its translation into flags. */
final class SqoopJob {
  static final String DRIVER_PROPERTIES = "db.connect.params.";

  private static final String MODE = "incremental.mode";
  private static final String PASSWORD = "db.password";
  private static final String LAST_VALUE = "incremental.last.value";

  /** The properties whose value is that of a flag. */
  private static final Map<String, Option> FLAGS =
      flags(
          "verbose=verbose db.connect.string=connect db.username=username db.password.file=password-file"
              + " db.password.alias=password-alias db.require.password=P jdbc.driver.class=driver"
              + " relaxed.isolation=relaxed-isolation db.table=table db.column.list=columns db.query=query"
              + " db.where.clause=where db.split.column=split-by db.query.boundary=boundary-query"
              + " hdfs.target.dir=target-dir hdfs.warehouse.dir=warehouse-dir hdfs.append.dir=append"
              + " hdfs.delete-target.dir=delete-target-dir import.all_tables.exclude=exclude-tables"
              + " enable.compression=compress compression.codec=compression-codec direct.import=direct"
              + " import.fetch.size=fetch-size mapreduce.num.mappers=num-mappers null.string=null-string"
              + " null.non-string=null-non-string input.null.string=input-null-string"
              + " input.null.non-string=input-null-non-string incremental.col=check-column"
              + " incremental.last.value=last-value merge.key.col=merge-key export.source.dir=export-dir"
              + " export.update.col=update-key export.new.update=update-mode db.export.call=call"
              + " db.export.staging.table=staging-table db.clear.staging.table=clear-staging-table"
              + " merge.new.path=new-data merge.old.path=onto"
              + " hive.import=hive-import hive.table.name=hive-table hive.database.name=hive-database"
              + " hive.overwrite.table=hive-overwrite hive.fail.table.exists=create-hive-table"
              + " hive.external.table.dir=external-table-dir hive.drop.delims=hive-drop-import-delims"
              + " hive.delims.replacement=hive-delims-replacement hive.partition.key=hive-partition-key"
              + " hive.partition.value=hive-partition-value hcatalog.table.name=hcatalog-table"
              + " hcatalog.database.name=hcatalog-database hcatalog.create.table=create-hcatalog-table"
              + " hcatalog.drop.and.create.table=drop-and-create-hcatalog-table"
              + " hcatalog.storage.stanza=hcatalog-storage-stanza"
              + " hcatalog.partition.keys=hcatalog-partition-keys"
              + " hcatalog.partition.values=hcatalog-partition-values");

  /** The properties whose value chooses a flag. */
  private static final Map<String, Option> FORMATS =
      flags(
          "hdfs.file.format=TextFile=as-textfile hdfs.file.format=SequenceFile=as-sequencefile hdfs.file.format=AvroDataFile=as-avrodatafile hdfs.file.format=ParquetFile=as-parquetfile");

  /** What Sqoop saves with every job, when no flag asked for it. */
  private static final Pattern DEFAULTS =
      Pattern.compile(
          "hdfs.file.format=TextFile|mapreduce.num.mappers=4|import.fetch.size=null|incremental.mode=None"
              + "|export.new.update=UpdateOnly|customtool.options.jsonmap=\\{\\}"
              + "|(hbase|accumulo).(create.table|bulk.load.enabled)=false");

  /** Those of the flags that leave Ladle nothing to do. */
  private static final Pattern IDLE =
      Pattern.compile(
          "codegen\\.(?!(in|out)put\\.delimiters).*|temporary.dirRoot|sqoop.throwOnError|mapreduce.job.name|split.limit|db.batch"
              + "|skip.dist.cache|import.direct.split.size|import.max.inline.lob.size|reset.onemapper"
              + "|connection.manager|sqoop.oracle.escaping.disabled"
              + "|sqlconnection.metadata.transaction.isolation.level"
              + "|accumulo.(batch.size|max.latency)|mainframe.input.dataset.(type|tape)");

  /** Settings that say how Sqoop's own job runs, and not which rows or bytes it gives. */
  private static final Pattern IDLE_SETTINGS =
      Pattern.compile(
          "(?s)(mapred|mapreduce|yarn|oozie|sqoop\\.(metastore|export|job|jobbase|tool|connection)|org\\.apache\\.sqoop\\.splitter)\\..*"
              + "|(tmpfiles|tmparchives|sqoop.oracle.escaping.disabled|sqoop.throwOnError)=.*"
              + "|sqoop.bigdecimal.format.string=true");

  private final String name;
  private final Map<String, Map<String, String>> byClass = new HashMap<>();

  SqoopJob(String name) {
    this.name = name;
  }

  private static Map<String, Option> flags(String pairs) {
    Map<String, Option> flags = new HashMap<>();
    for (String pair : StringUtils.split(pairs)) {
      flags.put(
          StringUtils.substringBeforeLast(pair, "="),
          Option.named(StringUtils.substringAfterLast(pair, "="))
              .orElseThrow(() -> new AssertionError(pair)));
    }
    return flags;
  }

  /** Returns a line of {@code job --show}, with Sqoop's name for the flag where it has one. */
  static String asProperty(Option option, String value) {
    if (option == Option.INCREMENTAL) {
      return MODE + " = " + (value.equalsIgnoreCase("append") ? "AppendRows" : "DateLastModified");
    }
    return keyOf(option, FORMATS)
        .filter(any -> value.equals("true"))
        .map(format -> format.replace("=", " = "))
        .orElse(keyOf(option, FLAGS).orElse(option.word()) + " = " + value);
  }

  private static Optional<String> keyOf(Option option, Map<String, Option> table) {
    return table.keySet().stream().filter(key -> table.get(key) == option).findFirst();
  }

  void put(String propertyClass, String property, String value) {
    ofClass(propertyClass).put(property, value);
  }

  private Map<String, String> ofClass(String propertyClass) {
    return byClass.computeIfAbsent(propertyClass, any -> new TreeMap<>());
  }

  private Map<String, String> options() {
    return ofClass("SqoopOptions");
  }

  String name() {
    return name;
  }

  Optional<String> recordedPassword() {
    return Optional.ofNullable(options().get(PASSWORD));
  }

  Optional<String> lastValue() {
    return Optional.ofNullable(options().get(LAST_VALUE))
        .filter(value -> !"None".equals(options().get(MODE)));
  }

  /** Says why the job stays in Sqoop, with what it takes to create it anew. */
  LadleException refusal(LadleException cause) {
    return LadleException.usage(
        "Cannot take over Sqoop's job "
            + name
            + lastValue().map(value -> ", whose last value is " + value).orElse("")
            + ". "
            + cause.getMessage());
  }

  SavedJob translate(Consumer<String> warnings) {
    if (!"0".equals(ofClass("schema").get("sqoop.property.set.id"))) {
      throw LadleException.usage("It is not in the format of Sqoop 1.4.");
    }
    Tool tool = Tool.named(ofClass("schema").getOrDefault("sqoop.tool", ""));
    Map<String, String> left = new TreeMap<>(options());
    Map<String, String> driver = take(left, DRIVER_PROPERTIES);
    Map<Option, String> flags = new EnumMap<>(Option.class);
    flags.putAll(
        ArgumentParser.parse(tool, connectorWords(take(left, "tool.arguments.")), true, warnings)
            .values());
    putPairs(flags, Option.MAP_COLUMN_JAVA, take(left, "map.column.java."));
    putPairs(flags, Option.MAP_COLUMN_HIVE, take(left, "map.column.hive."));
    putDelimiters(
        flags,
        "",
        take(left, "codegen.output.delimiters."),
        "true".equals(left.get("hive.import")) ? 1 : ',');
    putDelimiters(flags, "input-", take(left, "codegen.input.delimiters."), 0);
    if (!lastValue().isPresent()) {
      left.remove(LAST_VALUE);
    }
    left.forEach((property, value) -> putFlag(flags, property, value));
    for (Option option : flags.keySet()) {
      if (!option.group().appliesTo(tool)) {
        throw LadleException.usage("The " + tool.word() + " tool does not take " + option + ".");
      }
    }
    return SavedJob.of(
        name,
        new Arguments(tool, flags, generic(), Collections.emptyList(), Optional.empty()),
        driver,
        warnings);
  }

  private static void putFlag(Map<Option, String> flags, String property, String value) {
    String setting = property + "=" + value;
    if (IDLE.matcher(property).matches() || DEFAULTS.matcher(setting).matches()) {
      return;
    }
    Option option = FLAGS.get(property);
    if (option != null) {
      if (!(option.isSwitch() && value.equals("false"))) {
        flags.put(option, value);
      }
    } else if (FORMATS.containsKey(setting)) {
      flags.put(FORMATS.get(setting), "true");
    } else if (property.equals(MODE) && value.matches("AppendRows|DateLastModified")) {
      flags.put(Option.INCREMENTAL, value.equals("AppendRows") ? "append" : "lastmodified");
    } else if (property.equals(PASSWORD)) {
      flags.put(Option.PASSWORD, value);
    } else {
      throw cannotHonour(property);
    }
  }

  private static LadleException cannotHonour(String property) {
    return LadleException.usage("Ladle has nothing for its property " + property + ".");
  }

  /** Removes the properties whose names have a prefix, and returns them without it. */
  private static Map<String, String> take(Map<String, String> properties, String prefix) {
    Map<String, String> taken = new TreeMap<>();
    for (String property : new ArrayList<>(properties.keySet())) {
      if (property.startsWith(prefix)) {
        taken.put(property.substring(prefix.length()), properties.remove(property));
      }
    }
    return taken;
  }

  private static List<String> connectorWords(Map<String, String> byPosition) {
    return IntStream.range(0, byPosition.size())
        .mapToObj(i -> byPosition.getOrDefault(Integer.toString(i), ""))
        .collect(Collectors.toList());
  }

  private static void putPairs(
      Map<Option, String> flags, Option option, Map<String, String> pairs) {
    if (!pairs.isEmpty()) {
      flags.put(
          option, pairs.entrySet().stream().map(Object::toString).collect(Collectors.joining(",")));
    }
  }

  /** Sqoop keeps each as a character's code, where 0 is none. A default is left unstated. */
  private static void putDelimiters(
      Map<Option, String> flags, String side, Map<String, String> codes, int usualField) {
    boolean output = side.isEmpty();
    putCharacter(flags, side + "fields-terminated-by", codes.get("field"), usualField);
    putCharacter(flags, side + "lines-terminated-by", codes.get("record"), output ? '\n' : 0);
    putCharacter(flags, side + "escaped-by", codes.get("escape"), 0);
    putCharacter(
        flags,
        side + ("true".equals(codes.get("enclose.required")) ? "" : "optionally-") + "enclosed-by",
        codes.get("enclose"),
        0);
  }

  private static void putCharacter(
      Map<Option, String> flags, String flag, @Nullable String code, int usual) {
    int character = NumberUtils.toInt(code, usual);
    if (character != usual) {
      Option.named(flag)
          .ifPresent(option -> flags.put(option, "\\0x" + Integer.toHexString(character)));
    }
  }

  /** Sqoop saved whatever differed from Hadoop's own configuration. */
  private List<GenericOption.Setting> generic() {
    List<GenericOption.Setting> generic = new ArrayList<>();
    ofClass("config")
        .forEach(
            (property, value) -> {
              String setting = property + "=" + value;
              if (property.equals("tmpjars")) {
                generic.add(GenericOption.LIBJARS.with(value));
              } else if (!IDLE_SETTINGS.matcher(setting).matches()) {
                if (SqoopProperties.isUnread(property)) {
                  throw cannotHonour(property);
                }
                generic.add(GenericOption.PROPERTY.with(setting));
              }
            });
    return generic;
  }
}
