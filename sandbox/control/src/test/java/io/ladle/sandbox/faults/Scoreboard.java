package io.ladle.sandbox.faults;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the trials found, by fault. */
public final class Scoreboard {
  private static final String LINE = "| %-19s | %5s | %5s | %10s | %6s | %9s | %13s | %17s |%n";

  private record Score(
      Fault fault,
      String database,
      boolean failed,
      Tally tally,
      double longestWait,
      boolean wasOver) {}

  private final List<Score> scores = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();

  synchronized void pass(Fault fault, Trial trial) {
    scores.add(
        new Score(
            fault,
            trial.setup.database().toString(),
            false,
            Tally.CLEAN,
            trial.source.longestWait(),
            trial.wasOver()));
  }

  synchronized void fail(Fault fault, Trial trial, String title, Throwable failure) {
    Tally tally =
        Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
            .flatMap(
                cause ->
                    cause instanceof Tally.Wrong wrong ? Stream.of(wrong.tally) : Stream.empty())
            .findFirst()
            .orElse(Tally.CLEAN);
    scores.add(
        new Score(
            fault,
            trial.setup.database().toString(),
            true,
            tally,
            trial.source.longestWait(),
            false));
    String text =
        title + "\n  " + String.join("\n  ", trial.story()) + "\n  " + failure.toString().strip();
    failures.add(text);
    System.err.println("FAILED " + text);
    if (!(failure instanceof AssertionError)) {
      failure.printStackTrace();
    }
  }

  public synchronized List<String> failures() {
    return List.copyOf(failures);
  }

  public synchronized int runs() {
    return scores.size();
  }

  @Override
  public synchronized String toString() {
    StringBuilder table = new StringBuilder();
    table.append(
        LINE.formatted(
            "Fault",
            "Runs",
            "MySQL",
            "PostgreSQL",
            "Failed",
            "Rows lost",
            "Rows repeated",
            "Longest wait (ms)"));
    table.append("|---".repeat(8)).append("|\n");
    scores.stream()
        .collect(Collectors.groupingBy(Score::fault, TreeMap::new, Collectors.toList()))
        .forEach((fault, some) -> table.append(line(fault.toString(), some)));
    table.append(line("all", scores));
    table.append(
        "%nRuns with no run id that had finished when they were stopped, and were not repeated: %d%n"
            .formatted(scores.stream().filter(Score::wasOver).count()));
    return table.toString();
  }

  private static String line(String title, List<Score> some) {
    return LINE.formatted(
        title,
        some.size(),
        some.stream().filter(score -> score.database.equals("MySQL")).count(),
        some.stream().filter(score -> score.database.equals("PostgreSQL")).count(),
        some.stream().filter(Score::failed).count(),
        some.stream().mapToInt(score -> score.tally.lost().size()).sum(),
        some.stream().mapToInt(score -> score.tally.repeated().size()).sum(),
        Math.round(some.stream().mapToDouble(Score::longestWait).max().orElse(0)));
  }
}
