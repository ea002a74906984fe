package io.ladle.bench;

import com.google.common.math.Quantiles;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** One tool's timed runs of one case, with the size of the text that it wrote or read. */
record Result(String tool, String settings, long bytes, List<Usage> runs) {
  double median(ToDoubleFunction<Usage> figure) {
    return Quantiles.median().compute(runs.stream().mapToDouble(figure).toArray());
  }

  DoubleSummaryStatistics range(ToDoubleFunction<Usage> figure) {
    return runs.stream().mapToDouble(figure).summaryStatistics();
  }
}
