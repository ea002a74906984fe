package io.ladle.engine.transfer;

import io.ladle.engine.Throttle;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Rehearsal;
import io.ladle.engine.db.RowWriter;
import io.ladle.engine.plan.ExportPlan;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes records to the target, at the plan's rate and under its validation. It never commits. */
final class ExportLoad implements AutoCloseable {
  /** Under a limit on the rate, a second's rows go in this many steps. */
  private static final int STEPS_A_SECOND = 10;

  private final Run run;
  private final ExportTarget target;
  private final boolean isRehearsal;
  private final @Nullable ExportValidation validation;
  private final RowWriter writer;
  private final BatchLoader loader;
  private final Throttle throttle;
  private final long longestSlice;
  private long written;

  ExportLoad(ExportPlan plan, Run run, Connection connection, ExportTarget target)
      throws SQLException {
    this(plan, run, connection, target, null);
  }

  /** Given a rehearsal, it writes to the stand-in. */
  ExportLoad(
      ExportPlan plan,
      Run run,
      Connection connection,
      ExportTarget target,
      @Nullable Rehearsal rehearsal)
      throws SQLException {
    this.run = run;
    this.target = target;
    isRehearsal = rehearsal != null;
    validation = isRehearsal ? null : target.newValidation().orElse(null);
    writer = rehearsal == null ? target.newWriter() : target.newWriter(rehearsal.standIn());
    loader =
        new BatchLoader(
            connection,
            plan.destination(),
            writer,
            DbColumn.columns(target.columns()),
            rehearsal == null ? target.rollsBack() : rehearsal.rollsBack());
    throttle = new Throttle(plan.rowsPerSecond(), run.cancellation);
    longestSlice =
        Math.min(
            Math.max(1, plan.rowsPerSecond().orElse(Long.MAX_VALUE) / STEPS_A_SECOND),
            validation == null ? Long.MAX_VALUE : validation.longestSlice());
  }

  /** Writes the next records, and returns how many: fewer than {@code most} only at the end. */
  long take(ExportCursor cursor, long most) throws IOException, SQLException {
    long taken = 0;
    while (cursor.next(Math.min(longestSlice, most - taken))) {
      int count = cursor.to() - cursor.from();
      run.cancellation.throwIfCancelled();
      throttle.pass(count);
      if (validation != null) {
        validation.beforeWrite();
      }
      loader.load(cursor.part(), cursor.from(), cursor.to());
      taken += count;
      written += count;
      run.progress.addRows(isRehearsal ? 0 : count);
      if (validation != null) {
        validation.afterWrite(cursor.part().batch, cursor.from(), cursor.to());
      }
    }
    return taken;
  }

  /** Does what is left before a commit. */
  void finish() throws IOException, SQLException {
    target.finish(written);
    if (validation != null) {
      validation.beforeCommit();
    }
  }

  long written() {
    return written;
  }

  List<String> notes() {
    List<String> notes = new ArrayList<>(writer.notes());
    if (validation != null) {
      notes.addAll(validation.notes());
    }
    return notes;
  }

  @Override
  public void close() throws SQLException {
    writer.close();
  }
}
