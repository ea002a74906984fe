package io.ladle.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of {@code bench/run}. */
@Command(
    name = "bench/run",
    description = "Times Ladle and its peers against private database servers.",
    sortOptions = false)
final class Options {
  private static final double SMALLEST_SCALE = 0.001;

  @Option(
      names = "--scale",
      paramLabel = "N",
      description = "TPC-H scale. The default, 1, imports 6 M rows and exports 1.5 M.")
  double scale = 1;

  @Option(names = "--runs", paramLabel = "N", description = "Timed runs of each tool. Default: 3.")
  int runs = 3;

  @Option(
      names = "--only",
      paramLabel = "CASE",
      split = ",",
      completionCandidates = CaseNames.class,
      description = "Run only these of: ${COMPLETION-CANDIDATES}.")
  List<String> only = new ArrayList<>();

  @Option(
      names = "--no-warm-up",
      description = "Only see that the cases work: no warm-up, and no choice of a peer's settings.")
  boolean noWarmUp;

  @Option(names = "--tls", description = "Connect to MySQL with TLS.")
  boolean tls;

  @Option(
      names = "--peers",
      paramLabel = "PEER",
      split = ",",
      description = "Run only these of: sqoop, sqoop-direct, spark, hive (only if named).")
  List<String> peers = new ArrayList<>();

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  void validate() {
    if (!(scale >= SMALLEST_SCALE && Double.isFinite(scale))) {
      throw new BenchmarkFailure("--scale must be at least " + SMALLEST_SCALE);
    }
    validate(runs, only, CaseNames.ALL);
  }

  /** Checks the two options that both benchmarks have. */
  static void validate(int runs, List<String> only, List<String> cases) {
    if (runs < 1) {
      throw new BenchmarkFailure("--runs must be at least 1");
    }
    for (String name : only) {
      if (!cases.contains(name)) {
        throw new BenchmarkFailure(
            "No case is named " + name + ". Choose from: " + String.join(", ", cases));
      }
    }
  }

  /** Returns Ladle, and then the peers that were chosen. */
  List<Peer> tools(Path checkout) {
    List<Peer> tools = new ArrayList<>(List.of(new LadlePeer(checkout)));
    for (String name : peers.isEmpty() ? List.of("sqoop", "sqoop-direct", "spark") : peers) {
      tools.add(
          switch (name) {
            case "sqoop" -> new SqoopPeer(checkout);
            case "sqoop-direct" -> new SqoopDirectPeer(checkout);
            case "hive" -> new LadleHivePeer(new LadlePeer(checkout));
            case "spark" -> new SparkPeer(checkout);
            default -> throw new BenchmarkFailure("No peer is named " + name + ". See --help.");
          });
    }
    return tools;
  }

  List<Case> cases() {
    return Case.ALL.stream().filter(c -> only.isEmpty() || only.contains(c.name())).toList();
  }

  static final class CaseNames implements Iterable<String> {
    static final List<String> ALL = Case.ALL.stream().map(Case::name).toList();

    @Override
    public Iterator<String> iterator() {
      return ALL.iterator();
    }
  }
}
