package io.ladle.bench;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The Markdown table. */
final class Report {
  static final String HEADER =
      """
      | Case | Rows | Tool | Wall, s (range) | Ratio to Ladle | Client CPU, s | Server CPU, s \
      | Peak memory, MB | Files, MB | Settings |
      |---|--:|---|--:|--:|--:|--:|--:|--:|---|
      """;

  private Report() {}

  /** Returns one case's lines: Ladle, whose result comes first, then its peers, fastest first. */
  static String lines(String name, long rows, List<Result> results) {
    Result ladle = results.get(0);
    Stream<Result> peers =
        results.stream().skip(1).sorted(Comparator.comparingDouble(r -> r.median(Usage::wall)));
    return Stream.concat(Stream.of(ladle), peers)
        .map(result -> line(name, rows, result, ladle))
        .collect(Collectors.joining());
  }

  private static String line(String name, long rows, Result result, Result ladle) {
    return String.format(
        Locale.ROOT,
        "| %s | %,d | %s | %s | %.2f | %.1f | %.1f | %.0f | %.1f | `%s` |%n",
        name,
        rows,
        result.tool(),
        result.spread(Usage::wall),
        result.median(Usage::wall) / ladle.median(Usage::wall),
        result.median(Usage::clientCpu),
        result.median(Usage::serverCpu),
        result.spread(Usage::peakResidentBytes).most() / 1e6,
        result.bytes() / 1e6,
        result.settings());
  }
}
