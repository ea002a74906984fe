package io.ladle.bench;

import io.ladle.testkit.Machine;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A private sandbox with stock settings and MySQL. It goes when the JVM ends, also on Ctrl-C. */
final class StockCluster {
  private final String script;
  private final Path scratch = Files.createTempDirectory("ladle-bench-");
  private @Nullable Process starting;
  private boolean closed;

  private StockCluster(Path checkout) throws IOException {
    script = checkout.resolve("bin/sandbox").toString();
  }

  static StockCluster start(Path checkout, boolean withSqoop)
      throws IOException, InterruptedException {
    StockCluster cluster = new StockCluster(checkout);
    Runtime.getRuntime().addShutdownHook(new Thread(cluster::close));
    if (cluster.up(withSqoop).waitFor() != 0) {
      throw new BenchmarkFailure("The sandbox did not start.");
    }
    return cluster;
  }

  private synchronized Process up(boolean withSqoop) throws IOException {
    if (closed) {
      throw new IOException("The benchmark was stopped");
    }
    List<String> up = inOwnState(script, "up", "--stock-settings", "--mysql", "--no-hive");
    if (withSqoop) {
      up.add("--sqoop");
    }
    starting = new ProcessBuilder(up).inheritIO().start();
    return starting;
  }

  /** Returns the value of one of the exports of {@code bin/sandbox env}. */
  String export(String name) throws IOException, InterruptedException {
    return Machine.run(
        inOwnState("bash", "-c", "eval \"$(\"$0\" env)\"; printf %s \"${!1}\"", script, name));
  }

  /** Returns a local path that does not exist yet. */
  Path newLocalPath() throws IOException {
    return Files.createTempDirectory(scratch, "").resolve("copy");
  }

  private List<String> inOwnState(String... command) {
    List<String> words =
        new ArrayList<>(List.of("env", "LADLE_SANDBOX_STATE=" + scratch.resolve("state")));
    words.addAll(List.of(command));
    return words;
  }

  private synchronized void close() {
    closed = true;
    try {
      if (starting != null) {
        starting.destroy();
        starting.waitFor();
        Machine.run(inOwnState(script, "down"));
      }
      Machine.deleteTree(scratch);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
