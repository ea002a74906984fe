package io.ladle.bench;

import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicBoolean;
import picocli.CommandLine;

/** How a benchmark starts and fails. The report goes to stdout, and progress to stderr. */
final class Program {
  interface Body {
    void run() throws IOException, InterruptedException, SQLException;
  }

  private Program() {}

  /** Fills picocli's {@code options} from the arguments, and runs the body unless help is asked. */
  static void run(Object options, String[] arguments, Body body) throws InterruptedException {
    CommandLine commandLine = new CommandLine(options);
    AtomicBoolean stopped = new AtomicBoolean();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stopped.set(true)));
    try {
      if (commandLine.parseArgs(arguments).isUsageHelpRequested()) {
        commandLine.usage(System.out);
        return;
      }
      body.run();
    } catch (CommandLine.ParameterException | BenchmarkFailure | IOException | SQLException e) {
      // Ctrl-C ends the tool and the server too, which is no failure of theirs.
      if (!stopped.get()) {
        System.err.println(e.getMessage());
      }
      System.exit(1);
    }
  }
}
