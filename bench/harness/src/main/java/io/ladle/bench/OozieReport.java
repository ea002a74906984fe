package io.ladle.bench;

import static io.ladle.bench.Workflow.EMPTY;
import static io.ladle.bench.Workflow.LADLE_FOUR_MAPPERS;
import static io.ladle.bench.Workflow.LADLE_NODE;
import static io.ladle.bench.Workflow.LADLE_ONE_MAPPER;
import static io.ladle.bench.Workflow.SQOOP_FOUR_MAPPERS;
import static io.ladle.bench.Workflow.SQOOP_ONE_MAPPER;

import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The Markdown tables of {@code bench/oozie}. */
final class OozieReport {
  /** A bound on one median divided by another. */
  private record Target(Workflow dividend, Workflow divisor, boolean atLeast, double bound) {}

  private static final List<Target> TARGETS =
      List.of(
          new Target(SQOOP_ONE_MAPPER, LADLE_ONE_MAPPER, true, 3),
          new Target(SQOOP_FOUR_MAPPERS, LADLE_FOUR_MAPPERS, true, 5),
          new Target(LADLE_ONE_MAPPER, EMPTY, false, 1.3),
          new Target(LADLE_FOUR_MAPPERS, EMPTY, false, 1.3),
          new Target(LADLE_NODE, EMPTY, false, 1.3));

  private OozieReport() {}

  static String times(String heading, Map<Workflow, Spread> seconds) {
    StringBuilder table =
        new StringBuilder("| Node | Tool | " + heading + ", s (range) |\n|---|---|--:|\n");
    seconds.forEach(
        (workflow, spread) ->
            table.append(
                "| %s | %s | %s |\n".formatted(workflow.node, workflow.tool.title, spread)));
    return table.toString();
  }

  /** Leaves out a target whose workflows were not both timed. */
  static String targets(Map<Workflow, Spread> seconds) {
    StringBuilder table =
        new StringBuilder(
            "| Median of | Divided by | Ratio | Target | Met |\n|---|---|--:|---|---|\n");
    for (Target target : TARGETS) {
      Spread dividend = seconds.get(target.dividend());
      Spread divisor = seconds.get(target.divisor());
      if (dividend != null && divisor != null) {
        double ratio = dividend.median() / divisor.median();
        boolean met = target.atLeast() ? ratio >= target.bound() : ratio <= target.bound();
        table.append(
            String.format(
                Locale.ROOT,
                "| %s | %s | %.2f | at %s %.1f | %s |%n",
                target.dividend().title(),
                target.divisor().title(),
                ratio,
                target.atLeast() ? "least" : "most",
                target.bound(),
                met ? "yes" : "no"));
      }
    }
    return table.toString();
  }
}
