package io.ladle.cli;

import io.ladle.cli.scan.SqoopStep;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** What a step that runs does otherwise than under Sqoop. */
final class Differences {
  private static final Pattern KNOWN_COUNTERS =
      Pattern.compile("MAP_IN|MAP_OUT|MAP_(IN|OUT)PUT_RECORDS|HDFS_BYTES_(READ|WRITTEN)");

  private final SqoopStep step;
  private final Arguments arguments;
  private final Configuration configuration;
  private final List<String> found = new ArrayList<>();

  private Differences(SqoopStep step, Arguments arguments, Configuration configuration) {
    this.step = step;
    this.arguments = arguments;
    this.configuration = configuration;
  }

  static List<String> of(
      SqoopStep step, Arguments arguments, Configuration configuration, boolean valuesAreChecked) {
    Differences differences = new Differences(step, arguments, configuration);
    differences.inDatabase();
    differences.inFiles(valuesAreChecked);
    differences.inWorkflow();
    return differences.found;
  }

  private void inDatabase() {
    String url = arguments.value(Option.CONNECT).orElse("");
    note(
        url.matches("jdbc:(?!mysql:|mariadb:|postgresql:)\\w+:.*"),
        "This database goes through plain JDBC. Its driver must be in the ladle sharelib or the workflow's lib folder.");
    boolean severalTables =
        arguments.tool() == Tool.IMPORT_ALL_TABLES
            || arguments.value(Option.QUERY).orElse("").matches("(?is).*\\sjoin\\s.*");
    note(
        isImport()
            && (url.matches("jdbc:(mysql|mariadb):.*")
                ? severalTables
                : url.matches("jdbc:(?!postgresql:)\\w+:.*"))
            && !arguments.value(Option.NUM_MAPPERS).equals(Optional.of("1"))
            && !setting(Option.SNAPSHOT).equalsIgnoreCase("none"),
        "One connection reads all rows, so that they show one moment. ladle.snapshot=none reads in parallel.");
    note(
        arguments.has(Option.INCREMENTAL),
        "A window ends at a value that a row has, and below transactions that are still open.");
    note(
        arguments.tool() == Tool.EXPORT,
        "The export is one transaction, and a retry or rerun with the same files writes nothing again.");
    note(
        arguments.has(Option.EXEC),
        "The job's first run takes it over from Sqoop's metastore, which is still needed for a recorded"
            + " password. The job's own flags were not checked; see ladle job --show.");
  }

  private void inFiles(boolean valuesAreChecked) {
    note(
        ValueCheck.appliesTo(arguments.tool())
            && !valuesAreChecked
            && !setting(Option.ON_LOSS).equalsIgnoreCase("allow"),
        "A value that Sqoop would damage, such as "
            + damagedValue()
            + ", fails the run. "
            + Option.CHECK_VALUES
            + " finds them.");
    note(
        arguments.has(Option.AS_SEQUENCEFILE),
        "The SequenceFiles hold delimited text, and not a generated class.");
    note(
        arguments.tool() != Tool.EXPORT && new HiveOptions(arguments).areOn(),
        "A new Hive table keeps decimals exact, and reads the null text as NULL.");
  }

  private String damagedValue() {
    if (arguments.tool() == Tool.EXPORT) {
      return "a number with more digits than its column";
    }
    return FileOptions.type(arguments).isText()
        ? "text with a delimiter in it"
        : "a time with microseconds";
  }

  private void inWorkflow() {
    if (!step.isNode()) {
      return;
    }
    note(
        step.isRetried(),
        "Its retry-max now applies to a failure that changed nothing. Sqoop's failures were not retried.");
    note(
        !configuration
            .getTrimmed("oozie.launcher.action.main.class", "SqoopMain")
            .matches(".*(SqoopMain|LadleMain)"),
        "Its own main class is not run.");
    for (String use : step.usesInWorkflow()) {
      Matcher counter = Pattern.compile("hadoop:counters.*\\[\\W*(\\w+)\\W*\\]").matcher(use);
      note(
          counter.matches() && !KNOWN_COUNTERS.matcher(counter.group(1)).matches(),
          "There is no counter for " + use + ".");
      note(use.contains("hadoopJobs"), "There is no child job for " + use + ".");
      note(use.startsWith("wf:errorCode"), use + " is JA018, JA019 or LADLE_NO_RETRY, and not 1.");
    }
    note(
        arguments.has(Option.PASSWORD)
            || !Secrets.inUrl(arguments.value(Option.CONNECT).orElse("")).isEmpty(),
        "It has a password in clear, and Oozie shows a workflow and its properties to every user.");
  }

  private boolean isImport() {
    return arguments.tool() == Tool.IMPORT || arguments.tool() == Tool.IMPORT_ALL_TABLES;
  }

  private String setting(Option option) {
    return arguments.valueOrProperty(option, configuration).orElse("");
  }

  private void note(boolean applies, String difference) {
    if (applies) {
      found.add(difference);
    }
  }
}
