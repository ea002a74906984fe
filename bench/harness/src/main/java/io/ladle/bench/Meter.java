package io.ladle.bench;

import io.ladle.testkit.CachedInstallation;
import io.ladle.testkit.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Measures a whole process, with its children, and the server beside it. */
record Meter(Path gnuTime, Workspace workspace, Duration limit) {
  private static final int LOG_LINES_SHOWN = 40;

  static Path findGnuTime() throws IOException, InterruptedException {
    Optional<Path> installed = Machine.onPath("time");
    return installed.isPresent()
        ? installed.get()
        : CachedInstallation.fromCondaForge(
                Machine.cache().resolve("time"), "time=1.9", "install GNU time")
            .resolve("bin/time");
  }

  /** Runs the command to its end, keeping its log in {@code folder}; a failed run throws. */
  Usage measure(String who, ProcessBuilder command, Database database, Path folder)
      throws IOException, InterruptedException {
    Path log = folder.resolve("log");
    Path figures = folder.resolve("usage");
    List<String> timed = new ArrayList<>();
    timed.addAll(List.of(gnuTime.toString(), "--format=%U\n%S\n%M", "--output=" + figures));
    timed.addAll(command.command());
    command.command(timed).redirectErrorStream(true).redirectOutput(log.toFile());

    Duration serverBefore = database.cpu();
    long start = System.nanoTime();
    Process process = workspace.start(command);
    boolean ended = process.waitFor(limit.toSeconds(), TimeUnit.SECONDS);
    long nanos = System.nanoTime() - start;
    if (!ended || process.exitValue() != 0) {
      String outcome = ended ? " failed" : " did not end in " + limit.toMinutes() + " minutes";
      throw new BenchmarkFailure(who + outcome + ". Its log ends:\n" + tail(log));
    }
    Duration server = database.cpu().minus(serverBefore);

    List<Double> userSystemKibibytes =
        Files.readAllLines(figures).stream().map(Double::valueOf).toList();
    return new Usage(
        nanos / 1e9,
        userSystemKibibytes.get(0) + userSystemKibibytes.get(1),
        server.toNanos() / 1e9,
        userSystemKibibytes.get(2).longValue() * 1024);
  }

  private static String tail(Path log) throws IOException {
    List<String> lines = Files.readAllLines(log);
    return String.join(
        "\n", lines.subList(Math.max(0, lines.size() - LOG_LINES_SHOWN), lines.size()));
  }
}
