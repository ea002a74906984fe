package io.ladle.cli;

import io.ladle.cli.scan.SqoopStep;
import io.ladle.cli.scan.Variables;
import io.ladle.engine.LadleException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;

/** Takes one Sqoop step through everything that a run would check, short of moving a row. */
final class StepCheck {
  enum Verdict {
    RUNS("will run"),
    FAILS("will fail"),
    UNKNOWN("cannot be told"),
    STAYS("will stay on Sqoop");

    private final String words;

    Verdict(String words) {
      this.words = words;
    }

    @Override
    public String toString() {
      return words;
    }
  }

  /** The rows and their spelling do not depend on these. */
  private static final Set<Option> PLACES =
      EnumSet.of(
          Option.TARGET_DIR,
          Option.WAREHOUSE_DIR,
          Option.LAST_VALUE,
          Option.HIVE_PARTITION_VALUE,
          Option.HCATALOG_PARTITION_VALUES);

  private final SqoopStep step;
  private final Arguments scan;
  private final Configuration configuration;
  private final Surroundings surroundings;
  private final Secrets secrets;
  private final Set<String> findings = new LinkedHashSet<>();
  private final Set<String> unknown = new TreeSet<>();

  /** False if flags may be missing that only a run would have. */
  private boolean whole;

  private Verdict valuesVerdict = Verdict.RUNS;

  StepCheck(
      SqoopStep step, Arguments scan, Configuration base, Surroundings shell, Secrets secrets) {
    this.step = step;
    this.scan = scan;
    this.secrets = secrets;
    configuration = new Configuration(base);
    surroundings = shell.withLocalFiles(this::shippedFile);
    whole = step.isNode();
  }

  Set<String> findings() {
    return findings;
  }

  Verdict run() {
    boolean parsed = false;
    try {
      if (step.jobProperty("ladle.sqoop-action").filter("stock"::equalsIgnoreCase).isPresent()) {
        return Verdict.STAYS;
      }
      step.configure(configuration);
      SqoopProperties.warnOfUnread(configuration, findings::add);
      List<String> words = withoutUnknownFlags(OptionsFile.expand(words(), surroundings));
      if (!whole && (words.isEmpty() || words.get(0).startsWith("-"))) {
        findings.add("It does not name its tool.");
        noteUnknownVariables("Nor are these known");
        return Verdict.UNKNOWN;
      }
      Arguments arguments = parse(words);
      parsed = true;
      check(arguments);
      noteUnknownVariables("These were not known, and are taken to be right");
      return valuesVerdict;
    } catch (LadleException e) {
      findings.clear();
      fail(e);
      noteUnknownVariables("These were not known");
      boolean mayBeCompleted = !whole && (parsed || step.isNode());
      return mayBeCompleted || e.kind() == LadleException.Kind.RETRYABLE
          ? Verdict.UNKNOWN
          : Verdict.FAILS;
    }
  }

  private List<String> words() {
    return step.command()
        .map(
            text ->
                SqoopCommand.split(
                    text, configuration.getBoolean(SqoopCommand.SHELL_SPLITTER, false)))
        .orElseGet(() -> SqoopCommand.ofArguments(step.arguments()));
  }

  private String shippedFile(String name, String role) {
    if (!Variables.unknownIn(name).isEmpty()) {
      unknown.addAll(Variables.unknownIn(name));
      whole = false;
      return "";
    }
    return step.shippedText(name, role);
  }

  /** A variable where a flag belongs may stand for any number of them. */
  private List<String> withoutUnknownFlags(List<String> words) {
    List<String> known = new ArrayList<>();
    boolean isValue = false;
    for (String word : words) {
      Secrets.inUrl(word).forEach(secrets::add);
      if (!isValue && word.startsWith("${")) {
        unknown.addAll(Variables.unknownIn(word));
        whole = false;
      } else {
        known.add(word);
      }
      isValue = !isValue && ArgumentParser.awaitsValue(word);
    }
    return known;
  }

  private Arguments parse(List<String> words) {
    Tool tool = Tool.named(words.isEmpty() ? "" : words.get(0));
    List<String> flags = words.subList(1, words.size());
    if (tool == Tool.JOB && flags.contains("--")) {
      int dashes = flags.indexOf("--");
      if (flags.subList(0, dashes).contains(Option.CREATE.toString())) {
        return parse(flags.subList(dashes + 1, flags.size()));
      }
      flags = flags.subList(0, dashes);
    }
    Arguments typed =
        ArgumentParser.parse(
            tool, tool == Tool.HELP ? Collections.emptyList() : flags, true, findings::add);
    typed.value(Option.PASSWORD).ifPresent(secrets::add);
    typed.generic().stream()
        .filter(setting -> !setting.property().isEmpty())
        .forEach(setting -> setting.applyTo(configuration));
    return typed;
  }

  private void check(Arguments typed) {
    boolean hasData = ArrayUtils.contains(Tool.withData(), typed.tool());
    Arguments arguments = hasData ? withoutUnknownValues(typed.overriddenBy(loginOfScan())) : typed;
    if (hasData) {
      if (typed.tool() != Tool.MERGE) {
        new LoginOptions(arguments, configuration, surroundings).check();
      }
      new Plans(arguments, configuration, Optional.empty(), findings::add).check();
      boolean lacksHive =
          new HiveOptions(arguments).areOn()
              && !HiveAddress.of(arguments, configuration, surroundings.environment()).isPresent();
      if (lacksHive) {
        throw LadleException.usage(
            "The address of HiveServer2 is not known. Set ladle.hive-url in oozie-site.xml or in"
                + " the job's properties, and give it to the scan with -D.");
      }
    }
    boolean checked = hasData && scan.has(Option.CHECK_VALUES) && checkValues(arguments);
    findings.addAll(Differences.of(step, typed, configuration, checked));
    typed.values().values().forEach(value -> unknown.addAll(Variables.unknownIn(value)));
  }

  private Map<Option, String> loginOfScan() {
    Map<Option, String> login = new EnumMap<>(Option.class);
    scan.values()
        .forEach(
            (option, value) -> {
              if (option.group() == Option.Group.CONNECTION) {
                login.put(option, value);
              }
            });
    return login;
  }

  /** Leaves out the values that would be refused for the spelling of a variable. */
  private Arguments withoutUnknownValues(Arguments arguments) {
    Map<Option, String> values = new EnumMap<>(arguments.values());
    arguments
        .values()
        .forEach(
            (option, value) -> {
              if (Variables.unknownIn(value).isEmpty()) {
                return;
              }
              if (option == Option.INCREMENTAL) {
                values.put(option, "lastmodified");
              } else if (!option.takesFreeText()) {
                values.remove(option);
              }
              if (!PLACES.contains(option)) {
                unknown.addAll(Variables.unknownIn(value));
              }
            });
    return arguments.with(values);
  }

  /** Returns whether the step has values, and all were read. */
  private boolean checkValues(Arguments arguments) {
    if (!ValueCheck.appliesTo(arguments.tool())) {
      return false;
    }
    if ((step.isNode() && !whole) || !unknown.isEmpty()) {
      findings.add("Its values were not checked.");
      return false;
    }
    try {
      LoginOptions logins = new LoginOptions(arguments, configuration, surroundings);
      Plans plans = new Plans(arguments, configuration, logins.resolveHive(secrets), findings::add);
      if (!new ValueCheck(configuration, findings::add, this::fail)
          .run(arguments.tool(), plans, logins.resolve(secrets))) {
        valuesVerdict = Verdict.FAILS;
      }
      return true;
    } catch (LadleException e) {
      // An earlier node may make what is missing, and a worker may reach what this machine cannot.
      findings.add("Its values could not be read.");
      fail(e);
      valuesVerdict = Verdict.UNKNOWN;
      return false;
    }
  }

  private void fail(LadleException e) {
    CommandFailure failure =
        CommandFailure.of(e, secrets, remedy -> Remedies.of(remedy, step.isNode()));
    findings.add((failure.cause() + " " + failure.remedy()).trim());
  }

  private void noteUnknownVariables(String lead) {
    if (!unknown.isEmpty()) {
      findings.add(lead + ": " + String.join(", ", unknown) + ". Give them with -D NAME=VALUE.");
    }
  }
}
