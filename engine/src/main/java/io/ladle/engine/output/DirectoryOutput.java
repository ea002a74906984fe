package io.ladle.engine.output;

import io.ladle.engine.Cancellation;
import io.ladle.engine.Progress;
import io.ladle.engine.Report;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.FormatSettings;
import io.ladle.engine.format.Formats;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.fs.StagedDirectory;
import io.ladle.engine.merge.PlainRows;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.value.Conversion;
import io.ladle.engine.value.FileColumns;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Files in a directory, in the plan's format and with the source's own columns. */
public final class DirectoryOutput implements Output {
  private final ImportPlan plan;
  private final List<Column> source;
  private final List<Column> stored;
  private final FileFormat format;
  private final Progress progress;
  private final Staging staging;

  public DirectoryOutput(
      ImportPlan plan,
      List<Column> source,
      Optional<Ledger> ledger,
      Configuration configuration,
      Progress progress)
      throws IOException {
    this.plan = plan;
    this.source = source;
    this.progress = progress;
    format =
        Formats.of(
            plan.fileType(),
            FormatSettings.of(
                    plan.table().orElse("QueryResult"),
                    plan.text(),
                    plan.compression(),
                    plan.connections(),
                    configuration)
                .with(plan.types(), source));
    stored =
        format.isTyped()
            ? FileColumns.inTypedFile(
                source, plan.types(), !plan.login().timeZone().isPresent(), format::holds)
            : FileColumns.inText(source, plan.types());
    Path target = FileSystems.qualified(plan.target(), configuration);
    staging =
        new Staging(
            plan,
            target,
            plan.ifExists(),
            ledger,
            new PlainRows(plan.fileType(), format, stored, source),
            Base.in(target, configuration),
            configuration,
            progress);
  }

  @Override
  public BatchWriter newWriter(int index) throws IOException {
    Losses losses = new Losses(plan.onLoss(), source, progress);
    Conversion conversion =
        Conversion.toFile(source, stored, format.isTyped(), plan.types(), losses);
    return staging.watching(
        format
            .start(
                staging.directory().create(StagedDirectory.TOP, index, format.extension()),
                stored,
                losses)
            .after(
                batch -> {
                  conversion.apply(batch);
                  return batch;
                }));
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
