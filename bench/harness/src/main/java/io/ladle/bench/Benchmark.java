package io.ladle.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import picocli.CommandLine;

/** What {@code bench/run} starts. The report goes to stdout, and progress to stderr. */
public final class Benchmark {
  private Benchmark() {}

  public static void main(String[] arguments) throws InterruptedException {
    Options options = new Options();
    CommandLine commandLine = new CommandLine(options);
    AtomicBoolean stopped = new AtomicBoolean();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stopped.set(true)));
    try {
      commandLine.parseArgs(arguments);
      if (options.help) {
        commandLine.usage(System.out);
        return;
      }
      options.validate();
      System.out.print(run(options));
    } catch (CommandLine.ParameterException | BenchmarkFailure | IOException | SQLException e) {
      // Ctrl-C ends the tool and the server too, which is no failure of theirs.
      if (!stopped.get()) {
        System.err.println(e.getMessage());
      }
      System.exit(1);
    }
  }

  private static String run(Options options)
      throws IOException, InterruptedException, SQLException {
    Path checkout = Path.of(System.getProperty("ladle.checkout"));
    Path gnuTime = Meter.findGnuTime();
    if (options.mysqlClient != null) {
      SqoopDirectPeer.requireClient(options.mysqlClient);
    }
    Workspace workspace = Workspace.create();
    System.err.println("Starting MySQL");
    Database database = new Database(workspace, options.scale, options.tls);
    Fixtures fixtures = new Fixtures(workspace, database, options.scale);
    // Sqoop waits for ever if mysqlimport fails.
    Duration limit = Duration.ofMinutes(3 + Math.round(20 * options.scale));
    Meter meter = new Meter(gnuTime, workspace, database, limit);

    List<Peer> peers = new ArrayList<>();
    peers.add(new LadlePeer(checkout, database));
    peers.add(new SqoopPeer(checkout, database));
    if (options.mysqlClient != null) {
      peers.add(new SqoopDirectPeer(checkout, database, options.mysqlClient.toAbsolutePath()));
    }

    StringBuilder table = new StringBuilder(Report.HEADER);
    for (Case chosen : options.cases()) {
      System.err.println(chosen.name() + ": generating the data");
      Transfer transfer = chosen.setup().prepare(fixtures);
      List<Result> results =
          new Contest(chosen.name(), transfer, workspace, meter).hold(peers, options.runs);
      table.append(Report.lines(chosen.name(), transfer.source().rows(), results));
    }
    return conditions(options, database) + "\n" + table;
  }

  private static String conditions(Options options, Database database) throws SQLException {
    return "Scale %s, %d timed run(s), TLS %s, MySQL %s, Java %s, %d cores.%n%s"
        .formatted(
            options.scale,
            options.runs,
            options.tls ? "on" : "off",
            database.version(),
            System.getProperty("java.version"),
            Runtime.getRuntime().availableProcessors(),
            options.mysqlClient == null
                ? "Sqoop's `--direct`, which can be faster, was not run: it needs `--mysql-client`.\n"
                : "");
  }
}
