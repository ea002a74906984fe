package io.ladle.bench;

import com.google.common.math.Quantiles;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** One figure over several runs. */
record Spread(double median, double least, double most) {
  static Spread of(List<Double> values) {
    return new Spread(
        Quantiles.median().compute(values), Collections.min(values), Collections.max(values));
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%.2f (%.2f-%.2f)", median, least, most);
  }
}
