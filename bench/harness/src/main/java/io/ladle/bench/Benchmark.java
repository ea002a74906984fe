package io.ladle.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What {@code bench/run} starts. */
public final class Benchmark {
  private Benchmark() {}

  public static void main(String[] arguments) throws InterruptedException {
    Options options = new Options();
    Program.run(options, arguments, () -> run(options));
  }

  /** Prints each case as it ends, so that a later failure costs none of the earlier figures. */
  private static void run(Options options) throws IOException, InterruptedException, SQLException {
    options.validate();
    List<Peer> tools = options.tools(Path.of(System.getProperty("ladle.checkout")));
    Workspace workspace = Workspace.create();
    Fixtures fixtures = new Fixtures(workspace, options.scale, options.tls);
    // Sqoop waits for ever if mysqlimport fails.
    Duration limit = Duration.ofMinutes(3 + Math.round(20 * options.scale));
    Meter meter = new Meter(Meter.findGnuTime(), workspace, limit);

    Set<String> servers = new LinkedHashSet<>();
    System.out.print(Report.HEADER);
    for (Case chosen : options.cases()) {
      System.err.println(chosen.name() + ": generating the data");
      Transfer transfer = chosen.setup().prepare(fixtures);
      servers.add(transfer.database().version());
      List<Result> results =
          new Contest(chosen.name(), transfer, workspace, meter)
              .hold(tools, !options.noWarmUp, options.runs);
      System.out.print(Report.lines(chosen.name(), transfer.source().rows(), results));
    }
    System.out.printf(
        "%nScale %s, %d timed run(s)%s, TLS %s, %s, Java %s, %d cores.%n",
        options.scale,
        options.runs,
        options.noWarmUp ? " with no warm-up or tuning" : "",
        options.tls ? "on" : "off",
        String.join(", ", servers),
        System.getProperty("java.version"),
        Runtime.getRuntime().availableProcessors());
  }
}
