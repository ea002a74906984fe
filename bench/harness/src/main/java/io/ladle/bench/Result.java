package io.ladle.bench;

import java.util.List;
import java.util.function.ToDoubleFunction;

/** One tool's timed runs of one case, with the size of the text that it wrote or read. */
record Result(String tool, String settings, long bytes, List<Usage> runs) {
  Spread spread(ToDoubleFunction<Usage> figure) {
    return Spread.of(runs.stream().map(figure::applyAsDouble).toList());
  }

  double median(ToDoubleFunction<Usage> figure) {
    return spread(figure).median();
  }
}
