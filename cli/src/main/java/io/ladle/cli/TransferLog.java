package io.ladle.cli;

import io.ladle.engine.Report;
import io.ladle.engine.transfer.Engine;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;

/** Tells how a transfer is going every few seconds, and how it went. */
final class TransferLog implements AutoCloseable {
  private static final int INTERVAL_SECONDS = 5;

  private final Surroundings surroundings;
  private final long start = System.nanoTime();
  private final Timer ticker = new Timer("ladle-progress", true);

  TransferLog(Engine engine, Surroundings surroundings) {
    this.surroundings = surroundings;
    long interval = TimeUnit.SECONDS.toMillis(INTERVAL_SECONDS);
    ticker.schedule(
        new TimerTask() {
          @Override
          public void run() {
            surroundings
                .messages()
                .printf(Locale.ROOT, "%,d rows after %.0f s%n", engine.rowsSoFar(), seconds());
          }
        },
        interval,
        interval);
  }

  /** {@code verb} and {@code direction} are "Retrieved" and "to", or "Exported" and "from". */
  void summarize(Report report, String verb, String direction) {
    ticker.cancel();
    report.notes().forEach(surroundings.messages()::println);
    surroundings
        .messages()
        .printf(
            Locale.ROOT,
            "Transferred %,d bytes in %d file%s %s %s in %.1f s.%n",
            report.bytes(),
            report.files(),
            report.files() == 1 ? "" : "s",
            direction,
            report.path(),
            seconds());
    surroundings.results().println(verb + " " + report.rows() + " records.");
  }

  private double seconds() {
    return (System.nanoTime() - start) / 1e9;
  }

  @Override
  public void close() {
    ticker.cancel();
  }
}
