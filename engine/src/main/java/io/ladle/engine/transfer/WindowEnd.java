package io.ladle.engine.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.batch.DataType;
import io.ladle.engine.db.LateCommits;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.Increment;
import io.ladle.engine.state.Window;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds where a window may end: at the greatest value that the source has, but before any that a
 * transaction under way may still commit. It goes by the rows, so no clock or zone can outrun them.
 */
final class WindowEnd {
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(3);
  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private final ImportPlan plan;
  private final Selection source;
  private final CheckColumn check;
  private final Run run;
  private final Connection connection;
  private final LateCommits late;
  private final boolean rowsChange;

  WindowEnd(ImportPlan plan, Selection source, CheckColumn check, Run run, Connection connection) {
    this.plan = plan;
    this.source = source;
    this.check = check;
    this.run = run;
    this.connection = connection;
    late = run.dialect.lateCommits();
    rowsChange =
        plan.increment().map(Increment::mode).equals(Optional.of(Increment.Mode.LAST_MODIFIED));
  }

  /** Returns nothing if the window cannot pass its start. Notes in it what it has to wait for. */
  Optional<String> find(Window window) throws IOException, SQLException {
    Selection newer = source.where(check.beyond(">", window.from.value()));
    // One row from the future would put the watermark beyond all that are still to come.
    Optional<String> top =
        check.greatest(
            connection,
            rowsChange && check.type().isTemporal()
                ? newer.where(check.is("<= " + late.latestStamp(check.type())))
                : newer);
    if (!top.isPresent()) {
      return top;
    }
    if (!late.areSeen()) {
      run.progress.note(
          "Ladle cannot see this database's open transactions, so it misses a row that commits late.");
    }
    Optional<String> end = beforeUncommitted(window, newer, beforeUnseen(window, newer, top.get()));
    if (end.isPresent()
        && check.type() == DataType.INSTANT
        && plan.login().timeZone().isPresent()
        && late.isRepeated(connection, check.column, end.get().getBytes(UTF_8))) {
      String before =
          DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
              LocalDateTime.parse(end.get().replace(' ', 'T')).minusHours(4));
      end = check.greatest(connection, newer.where(check.is("<", before.replace('T', ' '))));
      noteDelay("a later row has passed the hour that the clock change repeats");
    }
    if (!plan.mergeKey().isEmpty() && !end.equals(top)) {
      window.top = top;
    }
    return end;
  }

  /** What a writer hides may be anywhere, so only what was there before it began is safe. */
  private Optional<String> beforeUnseen(Window window, Selection newer, String top)
      throws SQLException {
    Set<String> writers = new TreeSet<>(late.unseenWriters(connection, source, check.column));
    long deadline = System.nanoTime() + PATIENCE_NANOS;
    while (!writers.isEmpty() && System.nanoTime() - deadline < 0) {
      run.cancellation.throwIfCancelled();
      LockSupport.parkNanos(POLL_NANOS);
      writers.retainAll(late.unseenWriters(connection, source, check.column));
    }
    Optional<String> held = window.held;
    boolean stillHeld = !Collections.disjoint(window.writers, writers);
    if (!stillHeld) {
      window.held = Optional.of(top).filter(value -> !writers.isEmpty());
      window.writers = writers;
    }
    if (writers.isEmpty()) {
      return Optional.of(top);
    }
    noteDelay(
        StringUtils.substringBefore(writers.iterator().next(), "/") + " has finished writing");
    return stillHeld || !held.isPresent()
        ? Optional.empty()
        : check.greatest(connection, newer.where(check.is("<=", held.get())));
  }

  private Optional<String> beforeUncommitted(Window window, Selection newer, Optional<String> top)
      throws IOException, SQLException {
    if (!top.isPresent()) {
      return top;
    }
    // The rows at the start are read for the last time now.
    boolean readsStart = rowsChange || window.from.taken().isPresent();
    Optional<String> least =
        late.leastUncommitted(
                connection,
                run.database,
                source
                    .where(check.beyond(readsStart ? ">=" : ">", window.from.value()))
                    .where(check.is("<=", top.get())),
                check.column,
                rowsChange
                    ? source.columns()
                    : source.selectsPrimaryKey() && !check.isUnique
                        ? source.identity()
                        : Collections.emptyList(),
                top.get().getBytes(UTF_8))
            .map(value -> new String(value, UTF_8));
    if (!least.isPresent()) {
      return top;
    }
    // Rows that share the last value are told apart later.
    Optional<String> end =
        check.greatest(connection, newer.where(check.is(check.isUnique ? "<" : "<=", least.get())));
    if (!end.equals(top)) {
      noteDelay("the transaction that may write " + least.get() + " has ended");
    }
    return end;
  }

  private void noteDelay(String until) {
    run.progress.note(
        (plan.mergeKey().isEmpty()
                ? "The newest rows are left for a run after "
                : "The newest rows will be read again until ")
            + until
            + ".");
  }
}
