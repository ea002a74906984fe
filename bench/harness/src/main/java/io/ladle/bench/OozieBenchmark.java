package io.ladle.bench;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** What {@code bench/oozie} starts. */
@Command(
    name = "bench/oozie",
    description = "Times a ten-row import from submission to SUCCEEDED, on a private Oozie.",
    sortOptions = false)
public final class OozieBenchmark {
  private static final int CROWD = 20;
  private static final List<String> CASES = List.of("single", "twenty");

  @Option(
      names = "--runs",
      paramLabel = "N",
      description = "Timed runs of each workflow in the case single. Default: 7.")
  int runs = 7;

  @Option(
      names = "--only",
      paramLabel = "CASE",
      split = ",",
      description = "Run only single (one workflow at a time) or twenty (at once).")
  List<String> cases = new ArrayList<>(CASES);

  @Option(names = "--no-sqoop", description = "Leave out the stock Sqoop action.")
  boolean noSqoop;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private OozieBenchmark() {}

  public static void main(String[] arguments) throws InterruptedException {
    OozieBenchmark benchmark = new OozieBenchmark();
    Program.run(benchmark, arguments, benchmark::run);
  }

  private void run() throws IOException, InterruptedException, SQLException {
    Options.validate(runs, cases, CASES);
    Submitter submitter =
        new Submitter(StockCluster.start(Path.of(System.getProperty("ladle.checkout")), !noSqoop));
    if (cases.contains("single")) {
      Map<Workflow, Spread> seconds = contest(submitter, 1, runs, Workflow.values());
      System.out.println(OozieReport.times("Submit to SUCCEEDED", seconds));
      System.out.println(OozieReport.targets(seconds));
    }
    if (cases.contains("twenty")) {
      Map<Workflow, Spread> seconds =
          contest(
              submitter,
              CROWD,
              1,
              Workflow.LADLE_NODE,
              Workflow.LADLE_ONE_MAPPER,
              Workflow.SQOOP_ONE_MAPPER);
      System.out.println(OozieReport.times("Twenty at once, until all SUCCEEDED", seconds));
    }
    System.out.printf(
        "Stock settings, Java %s, %d cores.%n",
        System.getProperty("java.version"), Runtime.getRuntime().availableProcessors());
  }

  private Map<Workflow, Spread> contest(
      Submitter submitter, int copies, int rounds, Workflow... workflows)
      throws IOException, InterruptedException {
    Map<Workflow, List<Double>> seconds = new EnumMap<>(Workflow.class);
    for (Workflow workflow : workflows) {
      if (!noSqoop || workflow.tool != Workflow.Tool.SQOOP) {
        submitter.time("warm-up", workflow, 1);
        seconds.put(workflow, new ArrayList<>());
      }
    }
    for (var turn : Turn.schedule(List.copyOf(seconds.entrySet()), rounds)) {
      String stage = "run %d, %d at once".formatted(turn.round(), copies);
      turn.entrant().getValue().add(submitter.time(stage, turn.entrant().getKey(), copies));
    }
    return Maps.transformValues(seconds, Spread::of);
  }
}
