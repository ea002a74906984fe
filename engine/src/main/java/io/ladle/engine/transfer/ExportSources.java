package io.ladle.engine.transfer;

import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.FormatSettings;
import io.ladle.engine.format.Formats;
import io.ladle.engine.format.RowSource;
import io.ladle.engine.format.RowSources;
import io.ladle.engine.format.text.DelimitedText;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.hive.HiveSources;
import io.ladle.engine.hive.WarehouseFolders;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.engine.plan.FileType;
import java.io.IOException;
import java.util.Collections;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Finds what an export reads. */
final class ExportSources {
  private ExportSources() {}

  static RowSources of(ExportPlan plan, Run run) throws IOException {
    if (plan.hive().isPresent()) {
      return new HiveSources(plan, plan.hive().get(), run.hive, run.configuration, run.progress)
          .find(run.cancellation);
    }
    Path source =
        FileSystems.qualified(
            plan.source().orElseThrow(IllegalArgumentException::new), run.configuration);
    FormatSettings settings =
        FormatSettings.of("", plan.text(), Optional.empty(), 1, run.configuration)
            .with(plan.types(), Collections.emptyList());
    WarehouseFolders warehouse = new WarehouseFolders(run.hive);
    return RowSources.ofFiles(
        source.toString(),
        InputFile.under(source, run.configuration),
        (file, tableColumns) -> {
          FileType type = Formats.typeOf(file);
          Optional<FileFormat> hives =
              type.isText() ? warehouse.formatOf(file, type, settings) : Optional.empty();
          if (hives.isPresent()) {
            return RowSource.of(file, hives.get());
          }
          return RowSource.of(
              file,
              type == FileType.TEXT
                  ? new DelimitedText(settings).fittedTo(file, tableColumns, run.progress)
                  : Formats.of(type, settings));
        });
  }
}
