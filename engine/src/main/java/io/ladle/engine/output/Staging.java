package io.ladle.engine.output;

import io.ladle.engine.Cancellation;
import io.ladle.engine.Progress;
import io.ladle.engine.Report;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.fs.PublishedFile;
import io.ladle.engine.fs.StagedDirectory;
import io.ladle.engine.merge.StoredRows;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.ImportPlan.IfExists;
import io.ladle.engine.state.RunRecord;
import io.ladle.engine.state.StateStore;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A staged directory for a plan. It validates and merges as the plan asks, and otherwise replaces
 * what earlier attempts of the same run added.
 */
public final class Staging implements AutoCloseable {
  private final StagedDirectory directory;
  private final @Nullable RunRecord record;
  private final StagedDirectory.Witness witness;
  private final Validation validation;
  private final @Nullable BaseMerge merge;
  private final Progress progress;
  private Optional<String> summary = Optional.empty();
  private boolean prepared;

  public Staging(
      ImportPlan plan,
      Path target,
      IfExists ifExists,
      Optional<Ledger> ledger,
      StoredRows rows,
      Base base,
      Configuration configuration,
      Progress progress)
      throws IOException {
    this.progress = progress;
    validation = new Validation(plan, rows);
    boolean merges = !plan.mergeKey().isEmpty();
    // A merge's files come to hold older rows too, so no later run may take them for its own.

    Optional<Ledger> keeper = ledger.filter(any -> !merges);
    Optional<String> command =
        Optional.of(plan.selectionDigest()).filter(any -> !merges && !ledger.isPresent());
    record =
        plan.runId().isPresent() && ifExists != IfExists.REPLACE && command.isPresent()
            ? new StateStore(configuration)
                .run(plan.runId().get(), target + " from " + command.get())
            : null;
    witness =
        keeper.isPresent()
            ? keeper.get()::committing
            : record == null ? coming -> {} : record::addFiles;
    StagedDirectory opened = null;
    try {
      opened =
          new StagedDirectory(
              FileSystems.of(target, configuration),
              target,
              ifExists,
              command.filter(any -> record == null),
              record == null
                  ? keeper.map(Ledger::superseded).orElse(Collections.emptyList())
                  : record.files(),
              progress);
      boolean appends = ifExists == IfExists.APPEND;
      merge =
          merges
              ? new BaseMerge(
                  plan,
                  rows,
                  appends ? base : Base.NONE,
                  appends && ledger.filter(Ledger::expectsBase).isPresent(),
                  opened,
                  progress)
              : null;
    } catch (IOException | RuntimeException e) {
      org.apache.hadoop.io.IOUtils.closeStream(opened == null ? null : opened::close);
      closeRecord();
      throw e;
    }
    directory = opened;
  }

  public StagedDirectory directory() {
    return directory;
  }

  /** Every writer of the source's batches must go through here. */
  public BatchWriter watching(BatchWriter writer) {
    return validation.watching(writer);
  }

  /** See {@link Output#prepare}. */
  public void prepare(long rows, Cancellation cancellation) throws IOException {
    if (!prepared) {
      validation.check(directory, cancellation);
      if (merge != null) {
        summary = Optional.of(merge.stage(rows, cancellation));
      }
      prepared = true;
    }
  }

  public Report publish(StagedDirectory.Steps steps, long rows) throws IOException {
    prepare(rows, new Cancellation());
    List<PublishedFile> files =
        merge == null
            ? directory.publish(steps, witness)
            : directory.publish(steps, merge.replaced(), coming -> merge.verifyBase());
    validation.note(progress);
    summary.ifPresent(progress::note);
    return PublishedFile.report(directory.target(), files, rows);
  }

  @Override
  public void close() {
    directory.close();
    closeRecord();
  }

  private void closeRecord() {
    if (record != null) {
      record.close();
    }
  }
}
