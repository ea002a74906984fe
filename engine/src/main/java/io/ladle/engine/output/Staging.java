package io.ladle.engine.output;

import io.ladle.engine.Progress;
import io.ladle.engine.Report;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.fs.PublishedFile;
import io.ladle.engine.fs.StagedDirectory;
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

/** A staged directory for a plan, which replaces what earlier attempts of the same run added. */
public final class Staging implements AutoCloseable {
  private final StagedDirectory directory;
  private final @Nullable RunRecord record;
  private final StagedDirectory.Witness witness;

  public Staging(
      ImportPlan plan,
      Path target,
      IfExists ifExists,
      Optional<Ledger> ledger,
      Configuration configuration,
      Progress progress)
      throws IOException {
    String selection = plan.selectionDigest();
    record =
        plan.runId().isPresent() && ifExists != IfExists.REPLACE && !ledger.isPresent()
            ? new StateStore(configuration).run(plan.runId().get(), target + " from " + selection)
            : null;
    witness =
        ledger.isPresent()
            ? ledger.get()::committing
            : record == null ? coming -> {} : record::addFiles;
    try {
      directory =
          new StagedDirectory(
              FileSystems.of(target, configuration),
              target,
              ifExists,
              record == null && !ledger.isPresent() ? Optional.of(selection) : Optional.empty(),
              record == null
                  ? ledger.map(Ledger::superseded).orElse(Collections.emptyList())
                  : record.files(),
              progress);
    } catch (IOException | RuntimeException e) {
      closeRecord();
      throw e;
    }
  }

  public StagedDirectory directory() {
    return directory;
  }

  public Report publish(StagedDirectory.Steps steps, long rows) throws IOException {
    List<PublishedFile> files = directory.publish(steps, witness);
    return Report.of(
        directory.target().toString(),
        files.size(),
        files.stream().mapToLong(PublishedFile::length).sum(),
        rows);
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
