package io.ladle.engine.state;

import io.ladle.engine.Digest;
import io.ladle.engine.Progress;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Lets the attempts of a named run commit to a database once. With no name, it does nothing. */
public final class Once implements AutoCloseable {

  private static final String SUBJECT = "load";

  private final @Nullable CommitRecord record;
  private final Progress progress;
  private final String runId;
  private OptionalLong earlierRows = OptionalLong.empty();

  public Once(
      Optional<String> runId, String destination, Configuration configuration, Progress progress)
      throws IOException {
    this.progress = progress;
    this.runId = runId.orElse("");
    record =
        runId.isPresent()
            ? new CommitRecord(
                new StateStore(configuration),
                Digest.of(this.runId, destination),
                this.runId,
                destination)
            : null;
  }

  /** Finds out what earlier attempts did. Where there is no row, none can be repeated. */
  public void check(BooleanSupplier destinationHasRows) {
    if (record != null
        && (record.isUnsettled() || record.committed(SUBJECT).isPresent())
        && destinationHasRows.getAsBoolean()) {
      record.refuseIfUnsettled();
      record.committed(SUBJECT).ifPresent(commit -> earlierRows = OptionalLong.of(commit.rows()));
      progress.note(
          "An earlier attempt of the run "
              + runId
              + " committed these rows, so they were not written again.");
    }
  }

  /** Returns the rows that an earlier attempt committed, if one did. */
  public OptionalLong earlierRows() {
    return earlierRows;
  }

  public void committing(long rows) throws IOException {
    if (record != null) {
      // Whatever was committed before is gone, or this load would not happen.
      record.forget(SUBJECT);
      record.committing(SUBJECT, Commit.of("", rows, true), Optional.empty());
    }
  }

  public void settle(boolean committed) {
    if (record != null) {
      record.settle(committed, progress);
    }
  }

  @Override
  public void close() {
    if (record != null) {
      record.close();
    }
  }
}
