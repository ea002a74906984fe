package io.ladle.engine.hive;

import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.Column;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.RowSource;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.fs.StagedDirectory;
import io.ladle.engine.merge.Part;
import io.ladle.engine.merge.StoredRows;
import io.ladle.engine.output.Base;
import io.ladle.engine.plan.TextFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;

/** The files of the table or the partitions that a load fills directly. */
final class TableFiles extends StoredRows implements Base {
  private final Load load;
  private final FileFormat reading;
  private final Map<String, Optional<HiveTable>> described = new HashMap<>();

  TableFiles(Load load, FileFormat format) {
    super(
        format,
        load.writers.written(),
        load.place.columns().size(),
        load.source,
        load.match.origins());
    this.load = load;
    // Hive skips a header whatever it says, and fills a short line with NULLs.
    TextFormat text =
        load.text().toBuilder()
            .header(TextFormat.Header.ABSENT)
            .titleRecords(load.storage.hasHeader() ? 1 : 0)
            .padsShortRecords(true)
            .build();
    reading =
        load.storage.format(text, Optional.empty(), 1, load.hive.version(), load.configuration);
  }

  @Override
  protected BatchReader newReader(Part part, List<Column> wanted) throws IOException {
    return new FileRows(
            RowSource.of(part.file(), reading),
            load.place,
            Partition.named(part.folder()),
            load.match.filled())
        .newReader(wanted);
  }

  /** Whether Ladle reads every file that is there as Hive does, and so can merge by files. */
  boolean areReadable() throws IOException {
    for (Part part : list(Collections.emptySet())) {
      if (!isReadable(part.file())
          || !describe(part.folder()).map(load.place::storesAs).orElse(true)) {
        return false;
      }
    }
    return true;
  }

  private boolean isReadable(InputFile file) throws IOException {
    return FileRows.seenAsByHive(file, reading, load.place, load.hive.version()).isPresent();
  }

  @Override
  public boolean isOutdated(InputFile file) throws IOException {
    if (!isReadable(file)) {
      throw new IOException("a file that only Hive reads appeared during the run, " + file);
    }
    return false;
  }

  @Override
  public List<Part> list(Set<String> staged) throws IOException {
    Map<String, String> homes = new TreeMap<>();
    if (load.match.dynamicKeys().isEmpty()) {
      homes.put(StagedDirectory.TOP, load.directory().toString());
    } else {
      // What lies in the folder of a partition that is about to be added becomes its rows.
      staged.forEach(name -> homes.put(name, new Path(load.directory(), name).toString()));
      for (Partition partition : load.hive.partitions(load.table, load.fixed)) {
        describe(partition.name()).ifPresent(own -> homes.put(partition.name(), own.location()));
      }
    }
    List<Part> parts = new ArrayList<>();
    for (Map.Entry<String, String> home : homes.entrySet()) {
      Path directory = FileSystems.qualified(home.getValue(), load.configuration);
      for (InputFile file : InputFile.in(directory, load.configuration)) {
        parts.add(new Part(file, home.getKey()));
      }
    }
    return parts;
  }

  private Optional<HiveTable> describe(String folder) {
    return folder.equals(StagedDirectory.TOP)
        ? Optional.of(load.place)
        : described.computeIfAbsent(
            folder, name -> load.hive.find(load.table, Partition.named(name)));
  }
}
