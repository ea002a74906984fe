package io.ladle.cli;

import io.ladle.engine.Consistency;
import io.ladle.engine.Progress;
import io.ladle.engine.Report;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;

/** Tells how a transfer is going every few seconds, and how it went. */
final class TransferLog implements AutoCloseable {
  private static final long INTERVAL_MILLIS = 5000;

  private final Progress progress;
  private final PrintStream results;
  private final PrintStream messages;
  private final long start = System.nanoTime();
  private final Timer ticker = new Timer("ladle-progress", true);

  TransferLog(Progress progress, PrintStream results, PrintStream messages) {
    this.progress = progress;
    this.results = results;
    this.messages = messages;
    TimerTask tick =
        new TimerTask() {
          @Override
          public void run() {
            messages.printf(Locale.ROOT, "%,d rows after %.0f s%n", progress.rows(), seconds());
          }
        };
    ticker.schedule(tick, INTERVAL_MILLIS, INTERVAL_MILLIS);
  }

  void summarize(List<Report> reports, Arguments arguments) {
    boolean export = arguments.tool() == Tool.EXPORT;
    ticker.cancel();
    progress.notes().forEach(messages::println);
    for (Report report : reports) {
      messages.printf(
          Locale.ROOT,
          "Transferred %,d bytes in %d file%s %s %s in %.1f s.%n",
          report.bytes(),
          report.files(),
          report.files() == 1 ? "" : "s",
          export ? "from" : "to",
          report
              .hiveTable()
              .map(
                  table ->
                      ("the Hive table " + table + " " + report.hivePartition().orElse("")).trim())
              .orElse(report.path()),
          seconds());
    }
    Optional<Report> first = reports.stream().findFirst();
    first.flatMap(Report::consistency).map(TransferLog::describe).ifPresent(messages::println);
    String done = export ? "Exported " : arguments.tool() == Tool.MERGE ? "Wrote " : "Retrieved ";
    reports.forEach(report -> results.println(done + report.rows() + " records."));
    first.flatMap(Report::lastValue).ifPresent(value -> printNextStart(arguments, value));
  }

  private static String describe(Consistency consistency) {
    switch (consistency) {
      case SNAPSHOT:
        return "Consistency: snapshot. All rows are from one moment.";
      case PER_TABLE:
        return "Consistency: per table. Each table's rows are from one moment.";
      case NONE:
        return "Consistency: none. Rows may be from different moments.";
    }
    throw new AssertionError(consistency);
  }

  /** Sqoop's lines, from which scripts cut the value. */
  private void printNextStart(Arguments arguments, String lastValue) {
    results.println(
        "Incremental import complete! To run another incremental import of all data following this import, supply the following arguments:");
    results.println(" " + Option.INCREMENTAL + " " + arguments.required(Option.INCREMENTAL));
    results.println("  " + Option.CHECK_COLUMN + " " + arguments.required(Option.CHECK_COLUMN));
    results.println("  " + Option.LAST_VALUE + " " + lastValue);
  }

  private double seconds() {
    return (System.nanoTime() - start) / 1e9;
  }

  @Override
  public void close() {
    ticker.cancel();
  }
}
