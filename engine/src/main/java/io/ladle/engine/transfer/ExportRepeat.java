package io.ladle.engine.transfer;

import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.format.RowSources;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.engine.state.Commit;
import java.io.IOException;
import java.sql.SQLException;

/** Decides whether what an earlier attempt committed is this run's input, and is still there. */
final class ExportRepeat {
  /** At most this many records are looked up, at even distances. */
  private static final int SAMPLES = 16;

  private final ExportPlan plan;
  private final Run run;
  private final RowSources sources;
  private final ExportTarget target;

  ExportRepeat(ExportPlan plan, Run run, RowSources sources, ExportTarget target) {
    this.plan = plan;
    this.run = run;
    this.sources = sources;
    this.target = target;
  }

  /** Returns whether the commit's records must not be written again. */
  boolean stands(Commit earlier, ExportCommits commits) throws IOException, SQLException {
    // Input that was corrected after a partial export still begins with the committed records.
    boolean mayBeMended =
        !earlier.complete() && plan.skippedRecords() == 0 && plan.updateKey().isEmpty();
    boolean mayBeSame =
        ExportCursor.isQueried(sources)
            || earlier.input().equals(ExportCursor.filesDigest(plan, sources));
    if (earlier.rows() <= plan.skippedRecords() || !(mayBeSame || mayBeMended)) {
      return false;
    }
    ColumnBatch sample;
    boolean same;
    try (ExportCursor cursor =
        new ExportCursor(plan, sources, target.columns(), new Progress(line -> {}))) {
      sample = sample(cursor, earlier.rows());
      same =
          cursor.passed() == earlier.rows()
              && cursor.digest().equals(earlier.input())
              && !(earlier.complete() && cursor.next(1));
    }
    if (sample.rows() == 0 || !(same || mayBeMended)) {
      return false;
    }
    boolean present = target.mayHold(sample);
    if (present && !same) {
      throw new LadleException(
          LadleException.Kind.PARTLY_DONE,
          String.format(
              "An earlier attempt committed the first %d records, and the input has changed since. Nothing was repeated.%s",
              earlier.rows(), commits.naming()),
          Remedy.RESUME,
          null);
    }
    if (same) {
      run.progress.note(
          present
              ? "An earlier attempt committed "
                  + earlier.rows()
                  + " records, so they were not written again."
              : "The records that an earlier attempt committed were gone, so they were written again.");
    }
    return present;
  }

  private ColumnBatch sample(ExportCursor cursor, long end) throws IOException, SQLException {
    ColumnBatch sample = new ColumnBatch(target.columns().size());
    long stride = (end - plan.skippedRecords() + SAMPLES - 1) / SAMPLES;
    for (long at = plan.skippedRecords(); at < end; at += stride) {
      run.cancellation.throwIfCancelled();
      if (!cursor.skipTo(at + 1)) {
        return sample;
      }
      sample.copyRow(cursor.part().batch, cursor.to() - 1);
    }
    cursor.skipTo(end);
    return sample;
  }
}
