package io.ladle.engine.output;

import io.ladle.engine.Cancellation;
import io.ladle.engine.Progress;
import io.ladle.engine.Report;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.fs.StagedDirectory;
import io.ladle.engine.plan.ImportPlan;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Files in a directory. */
public final class DirectoryOutput implements Output {
  private final PlannedFiles files;
  private final Staging staging;

  public DirectoryOutput(
      ImportPlan plan,
      List<Column> source,
      Optional<Ledger> ledger,
      Configuration configuration,
      Progress progress)
      throws IOException {
    files = new PlannedFiles(plan, source, configuration, progress);
    Path target = FileSystems.qualified(plan.target(), configuration);
    staging =
        new Staging(
            plan,
            target,
            plan.ifExists(),
            ledger,
            files.rows(),
            Base.in(target, configuration),
            configuration,
            progress);
  }

  @Override
  public BatchWriter newWriter(int index) throws IOException {
    return staging.watching(
        files.start(staging.directory().create(StagedDirectory.TOP, index, files.extension())));
  }

  @Override
  public void prepare(long rows, Cancellation cancellation) throws IOException {
    staging.prepare(rows, cancellation);
  }

  @Override
  public Report publish(long rows) throws IOException {
    staging.directory().folder(StagedDirectory.TOP);
    return staging.publish(new StagedDirectory.Steps() {}, rows);
  }

  @Override
  public void close() {
    staging.close();
  }
}
