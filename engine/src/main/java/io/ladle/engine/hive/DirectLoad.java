package io.ladle.engine.hive;

import io.ladle.engine.Cancellation;
import io.ladle.engine.Report;
import io.ladle.engine.batch.BadValueException;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.GroupingWriter;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.fs.PublishedFile;
import io.ladle.engine.fs.StagedDirectory;
import io.ladle.engine.output.Ledger;
import io.ladle.engine.output.Output;
import io.ladle.engine.output.Staging;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.ImportPlan.IfExists;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Fills a table by publishing files of its own format in its directories. Hive runs no job. */
final class DirectLoad implements Output {

  private final Load load;
  private final FileFormat format;
  private final Staging staging;
  private final int columns;
  private final List<HiveColumn> dynamicKeys;

  private DirectLoad(Load load, TableFiles files) throws IOException {
    this.load = load;
    columns = load.place.columns().size();
    dynamicKeys = load.match.dynamicKeys();
    format = files.format();
    staging =
        new Staging(
            load.plan,
            FileSystems.qualified(load.directory().toString(), load.configuration),
            load.overwrites ? IfExists.REPLACE : IfExists.APPEND,
            load.ledger,
            files,
            files,
            load.configuration,
            load.progress);
    try {
      // Their run may have died between the move and its word to Hive.
      registration()
          .catchUp(
              PublishedFile.present(
                  load.ledger.map(Ledger::unregistered).orElse(Collections.emptyList()),
                  load.configuration));
    } catch (IOException | RuntimeException e) {
      staging.close();
      throw e;
    }
  }

  static FileFormat formatOf(Load load) {
    ImportPlan plan = load.plan;
    // Rows that wait for their partition's turn take as much memory as its file does.
    int writers = plan.connections() * (load.match.dynamicKeys().isEmpty() ? 1 : 2);
    return load.storage.format(
        load.text(),
        plan.compression().isPresent() ? plan.compression() : load.storage.compression(),
        writers,
        load.hive.version(),
        load.configuration);
  }

  /** Returns nothing if only Hive can write the table, or may. */
  static Optional<Output> of(Load load) throws IOException {
    if (!load.storage.isKnown()
        || load.place.isBucketed()
        || !load.table.keys().stream().allMatch(HiveColumn::isPlainKey)) {
      return Optional.empty();
    }
    try {
      Path home = new Path(load.table.location());
      // Hive made the directory, so if it is missing, Hive may mean another machine's disk.
      boolean shared =
          !"file".equals(home.toUri().getScheme())
              || FileSystems.of(home, load.configuration).exists(home);
      if (!shared) {
        return Optional.empty();
      }
      TableFiles files = new TableFiles(load, formatOf(load));
      return load.merges() && !files.areReadable()
          ? Optional.empty()
          : Optional.of(new DirectLoad(load, files));
    } catch (org.apache.hadoop.security.AccessControlException e) {
      return Optional.empty();
    }
  }

  @Override
  public BatchWriter newWriter(int index) throws IOException {
    return staging.watching(load.writers.converting(newConvertedWriter(index)));
  }

  private BatchWriter newConvertedWriter(int index) throws IOException {
    if (dynamicKeys.isEmpty()) {
      return newFile(StagedDirectory.TOP, index);
    }
    GroupingWriter.Groups partitions =
        new GroupingWriter.Groups() {
          private final StringBuilder name = new StringBuilder();

          @Override
          public String groupOf(ColumnBatch batch, int row) {
            name.setLength(0);
            int dynamic = columns;
            for (HiveColumn key : load.table.keys()) {
              String value = load.fixed.values().get(key.name());
              if (value == null) {
                int origin = load.match.origins()[dynamic++];
                value = batch.isNull(row, origin) ? Partition.NULL : batch.string(row, origin);
              }
              Partition.appendTo(name, key.name(), value);
            }
            return name.toString();
          }

          @Override
          public BatchWriter open(String partition) throws IOException {
            return newFile(partition, index);
          }

          @Override
          public RuntimeException failure(BadValueException cause, ColumnBatch batch) {
            return load.writers.failure(cause, batch);
          }
        };
    return new GroupingWriter(
        partitions, Runtime.getRuntime().maxMemory() / 8 / load.plan.connections());
  }

  private BatchWriter newFile(String folder, int index) throws IOException {
    return load.writers.toFile(
        format, staging.directory().create(folder, index, format.extension()), columns);
  }

  @Override
  public void prepare(long rows, Cancellation cancellation) throws IOException {
    staging.prepare(rows, cancellation);
  }

  @Override
  public Report publish(long rows) throws IOException {
    prepare(rows, new Cancellation());
    if (dynamicKeys.isEmpty()) {
      staging.directory().folder(StagedDirectory.TOP);
    } else if (load.merges()) {
      // Were the run to die after the move, the next merge would miss the rows of new partitions.
      registration().announce();
    }
    return staging.publish(registration(), rows);
  }

  private Registration registration() {
    return new Registration(load, format, staging.directory());
  }

  @Override
  public void close() {
    staging.close();
  }
}
