package io.ladle.cli;

import io.ladle.cli.scan.SqoopStep;
import io.ladle.cli.scan.StepFinder;
import io.ladle.engine.LadleException;
import java.io.PrintStream;
import java.util.EnumMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;

/** Says of each Sqoop step in a tree whether it will run on Ladle, and what will differ. */
final class ScanTool {
  private ScanTool() {}

  static void run(
      Arguments scan, Configuration configuration, Surroundings surroundings, Secrets secrets) {
    if (scan.operands().isEmpty()) {
      throw LadleException.usage("The scan tool needs a path, as in ladle scan /user/etl/apps.");
    }
    for (Option option : scan.values().keySet()) {
      if (option.group() == Option.Group.CONNECTION) {
        scan.needs(option, Option.CHECK_VALUES);
      }
    }
    Map<String, String> variables = new TreeMap<>();
    scan.generic().stream()
        .map(GenericOption.Setting::property)
        .filter(name -> !name.isEmpty())
        .forEach(name -> variables.put(name, configuration.getRaw(name)));
    StepFinder finder =
        new StepFinder(
            configuration,
            variables,
            warning -> surroundings.messages().println("ladle: " + warning));

    PrintStream out = surroundings.results();
    Map<StepCheck.Verdict, Integer> counts = new EnumMap<>(StepCheck.Verdict.class);
    for (String path : scan.operands()) {
      for (SqoopStep step : finder.find(path)) {
        StepCheck check = new StepCheck(step, scan, configuration, surroundings, secrets);
        StepCheck.Verdict verdict = check.run();
        counts.merge(verdict, 1, Integer::sum);
        out.println(step.name() + ": " + verdict);
        check.findings().forEach(finding -> out.println("  - " + secrets.hideIn(finding)));
      }
    }
    int steps = counts.values().stream().mapToInt(count -> count).sum();
    out.println(
        steps == 0
            ? "No Sqoop step was found."
            : counts.entrySet().stream()
                .map(count -> count.getValue() + " " + count.getKey())
                .collect(
                    Collectors.joining(", ", steps + (steps == 1 ? " step: " : " steps: "), ".")));
    if (counts.containsKey(StepCheck.Verdict.FAILS)) {
      throw LadleException.usage("Not every step will run.");
    }
  }
}
