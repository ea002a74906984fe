package io.ladle.cli;

import io.ladle.engine.LadleException;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.ImportPlan.IfExists;
import io.ladle.engine.plan.Increment;
import io.ladle.engine.plan.Increment.Keeper;
import io.ladle.engine.plan.Increment.Mode;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;

/** Reads the options that make an import add to, or merge into, what earlier ones loaded. */
final class IncrementalOptions {
  private final Arguments arguments;
  private final Configuration configuration;
  private final HiveOptions hive;

  IncrementalOptions(Arguments arguments, Configuration configuration, HiveOptions hive) {
    this.arguments = arguments;
    this.configuration = configuration;
    this.hive = hive;
    arguments.needs(Option.INCREMENTAL, Option.CHECK_COLUMN);
    arguments.needs(Option.CHECK_COLUMN, Option.INCREMENTAL);
    arguments.needs(Option.LAST_VALUE, Option.INCREMENTAL);
    arguments.needs(Option.WATERMARK, Option.INCREMENTAL);
  }

  void applyTo(ImportPlan.Builder plan, Consumer<String> warnings) {
    if (arguments.has(Option.INCREMENTAL)) {
      refuseLosingEarlierRows();
      Increment increment =
          withKeeper(
              Increment.of(
                  mode(),
                  arguments.required(Option.CHECK_COLUMN),
                  arguments.value(Option.LAST_VALUE)));
      plan.increment(increment);
      if (increment.mode() == Mode.APPEND) {
        plan.ifExists(IfExists.APPEND);
      }
    }
    if (arguments.has(Option.MERGE_KEY)
        && arguments.has(Option.DELETE_TARGET_DIR)
        && !hive.areOn()) {
      warnings.accept(Option.MERGE_KEY + " has no effect beside " + Option.DELETE_TARGET_DIR + ".");
    } else if (arguments.has(Option.MERGE_KEY)) {
      plan.mergeKey(mergeKey(arguments)).ifExists(IfExists.APPEND);
    }
  }

  static List<String> mergeKey(Arguments arguments) {
    arguments.required(Option.MERGE_KEY);
    List<String> key = arguments.list(Option.MERGE_KEY);
    if (key.isEmpty() || key.contains("")) {
      throw LadleException.usage(
          Option.MERGE_KEY + " takes column names, with commas between them.");
    }
    return key;
  }

  private Mode mode() {
    String mode = arguments.required(Option.INCREMENTAL);
    if (!mode.matches("(?i)append|lastmodified")) {
      throw LadleException.usage(
          Option.INCREMENTAL + " is either append or lastmodified, and not " + mode + ".");
    }
    return mode.equalsIgnoreCase("append") ? Mode.APPEND : Mode.LAST_MODIFIED;
  }

  private void refuseLosingEarlierRows() {
    String loss =
        "%s would remove the rows that earlier runs of an %s import loaded. Leave it out%s.";
    for (Option option :
        Arrays.asList(Option.DELETE_TARGET_DIR, Option.DROP_AND_CREATE_HCATALOG_TABLE)) {
      if (arguments.has(option)) {
        throw LadleException.usage(String.format(loss, option, Option.INCREMENTAL, ""));
      }
    }
    if (hive.areOn() && arguments.has(Option.HIVE_OVERWRITE) && !hive.nameOnePartition()) {
      throw LadleException.usage(
          String.format(
              loss,
              Option.HIVE_OVERWRITE,
              Option.INCREMENTAL,
              ", or give each run its own " + Option.HIVE_PARTITION));
    }
  }

  private Increment withKeeper(Increment increment) {
    Optional<SavedJob> job = arguments.job().filter(SavedJob::isIncremental);
    if (job.isPresent()) {
      if (arguments.has(Option.WATERMARK)) {
        throw LadleException.usage(
            "A saved job keeps its own watermark. Leave out " + Option.WATERMARK + ".");
      }
      return increment.keptBy(Keeper.JOB, job.get().name());
    }
    if (arguments.has(Option.WATERMARK)) {
      return increment.keptBy(Keeper.NAMED, arguments.required(Option.WATERMARK));
    }
    String node = configuration.get(Command.NODE, "");
    return node.isEmpty()
        ? increment
        : increment.keptBy(
            Keeper.NODE, node + arguments.value(Option.TABLE).map(table -> ":" + table).orElse(""));
  }
}
