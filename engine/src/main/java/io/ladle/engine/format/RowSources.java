package io.ladle.engine.format;

import com.google.auto.value.AutoValue;
import io.ladle.engine.LadleException;
import io.ladle.engine.Report;
import io.ladle.engine.fs.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** All that an export reads, in order. */
@AutoValue
public abstract class RowSources {
  /** {@code report} has everything but the count of rows. */
  public static RowSources of(
      Report report, List<InputFile> files, List<RowSource.Pending> sources) {
    return new AutoValue_RowSources(report, files, sources);
  }

  public static RowSources ofFiles(String path, List<InputFile> files, RowSource.Opener opener) {
    List<RowSource.Pending> sources = new ArrayList<>();
    for (InputFile file : files) {
      sources.add(
          tableColumns -> {
            try {
              return opener.open(file, tableColumns);
            } catch (IOException e) {
              throw LadleException.of("Cannot read " + file, e);
            }
          });
    }
    return of(
        Report.of(path, files.size(), files.stream().mapToLong(InputFile::length).sum(), 0),
        files,
        sources);
  }

  public abstract Report report();

  /** The files that are read; none if the rows come from a query. */
  public abstract List<InputFile> files();

  public abstract List<RowSource.Pending> sources();
}
