package io.ladle.cli;

import io.ladle.engine.transfer.Evaluation;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Prints a query's result as Sqoop's eval does, since scripts cut values out of it. */
final class ResultPrinter implements Evaluation.Table, AutoCloseable {
  private static final int WIDEST_PADDING = 20;

  private final PrintStream out;
  private List<Integer> widths = Collections.emptyList();

  ResultPrinter(PrintStream out) {
    this.out = out;
  }

  @Override
  public void header(List<String> names, List<Integer> displayWidths) {
    widths =
        displayWidths.stream()
            .map(width -> Math.min(WIDEST_PADDING, width))
            .collect(Collectors.toList());
    printRule();
    row(new ArrayList<>(names));
    printRule();
  }

  @Override
  public void row(List<@Nullable String> values) {
    StringBuilder line = new StringBuilder("| ");
    for (int i = 0; i < values.size(); i++) {
      line.append(StringUtils.rightPad(Objects.toString(values.get(i), "(null)"), widths.get(i)))
          .append(" | ");
    }
    out.println(line);
  }

  private void printRule() {
    out.println(StringUtils.repeat('-', 1 + widths.stream().mapToInt(width -> width + 3).sum()));
  }

  @Override
  public void close() {
    if (!widths.isEmpty()) {
      printRule();
    }
  }
}
