package io.ladle.engine.output;

import io.ladle.engine.Progress;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.FormatSettings;
import io.ladle.engine.format.Formats;
import io.ladle.engine.merge.PlainRows;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.value.Conversion;
import io.ladle.engine.value.FileColumns;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Files in the plan's format, with the source's own columns. */
final class PlannedFiles {
  private final ImportPlan plan;
  private final List<Column> source;
  private final List<Column> stored;
  private final FileFormat format;
  private final Progress progress;

  PlannedFiles(
      ImportPlan plan, List<Column> source, Configuration configuration, Progress progress) {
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
  }

  String extension() {
    return format.extension();
  }

  PlainRows rows() {
    return new PlainRows(plan.fileType(), format, stored, source);
  }

  /** Returns a writer of the source's batches. */
  BatchWriter start(OutputStream file) throws IOException {
    Losses losses = new Losses(plan.onLoss(), source, progress);
    Conversion conversion =
        Conversion.toFile(source, stored, format.isTyped(), plan.types(), losses);
    return format
        .start(file, stored, losses)
        .after(
            batch -> {
              conversion.apply(batch);
              return batch;
            });
  }
}
