package io.ladle.engine.hive;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.Report;
import io.ladle.engine.batch.BadValueException;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.fs.StagedDirectory;
import io.ladle.engine.output.GroupingWriter;
import io.ladle.engine.output.Output;
import io.ladle.engine.output.Staging;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.ImportPlan.IfExists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Fills a table by publishing files of its own format in its directories. Hive runs no job. */
final class DirectLoad implements Output {
  private static final int PARTITIONS_A_STATEMENT = 500;

  private final Load load;
  private final FileFormat format;
  private final Staging staging;
  private final int columns;
  private final List<HiveColumn> dynamicKeys;

  private DirectLoad(Load load) throws IOException {
    this.load = load;
    columns = load.place.columns().size();
    dynamicKeys = load.match.dynamicKeys();
    ImportPlan plan = load.plan;
    // Rows that wait for their partition's turn take as much memory as its file does.
    int writers = plan.connections() * (dynamicKeys.isEmpty() ? 1 : 2);
    format =
        load.storage.format(
            load.text(),
            plan.compression().isPresent() ? plan.compression() : load.storage.compression(),
            writers,
            load.hive.version(),
            load.configuration);
    staging =
        new Staging(
            plan,
            FileSystems.qualified(load.directory().toString(), load.configuration),
            load.overwrites ? IfExists.REPLACE : IfExists.APPEND,
            load.ledger,
            load.configuration,
            load.progress);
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
      return shared ? Optional.of(new DirectLoad(load)) : Optional.empty();
    } catch (org.apache.hadoop.security.AccessControlException e) {
      return Optional.empty();
    }
  }

  @Override
  public BatchWriter newWriter(int index) throws IOException {
    if (dynamicKeys.isEmpty()) {
      return load.writers.converting(newFile(StagedDirectory.TOP, index));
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
    return load.writers.converting(
        new GroupingWriter(
            partitions, Runtime.getRuntime().maxMemory() / 8 / load.plan.connections()));
  }

  private BatchWriter newFile(String folder, int index) throws IOException {
    return load.writers.toFile(
        format, staging.directory().create(folder, index, format.extension()), columns);
  }

  @Override
  public Report publish(long rows) throws IOException {
    return staging.publish(new Registration(), rows);
  }

  /** Finds where each partition lies, and tells Hive of the files once they are there. */
  private final class Registration implements StagedDirectory.Steps {
    private final List<Partition> added = new ArrayList<>();
    private final List<Partition> counted = new ArrayList<>();
    private final Set<String> existing = new HashSet<>();

    Registration() {
      if (!dynamicKeys.isEmpty()) {
        load.hive
            .partitions(load.table, load.fixed)
            .forEach(partition -> existing.add(partition.name()));
      } else if (!load.hasPlace()) {
        added.add(load.fixed);
      } else if (load.place.hasStatistics()) {
        counted.add(load.fixed);
      }
    }

    @Override
    public Path destinationOf(String folder, Path usual) throws IOException {
      if (folder.equals(StagedDirectory.TOP)) {
        return usual;
      }
      Partition partition = Partition.named(folder);
      HiveTable own =
          existing.contains(folder) ? load.hive.find(load.table, partition).orElse(null) : null;
      if (own == null) {
        added.add(partition);
        return usual;
      }
      if (!own.columns().equals(load.table.columns())
          || !own.toDocument().values().equals(load.table.toDocument().values())) {
        throw LadleException.usage(
            String.format(
                "The partition %s of %s has other columns or another format than the table. Fill it by itself, or drop it.",
                folder, load.table),
            Remedy.NAME_PARTITION);
      }
      if (own.hasStatistics()) {
        counted.add(partition);
      }
      return FileSystems.qualified(own.location(), load.configuration);
    }

    /** Lets an export of the folder read it by the table's rules, with no Hive at hand. */
    @Override
    public byte[] successContent() throws IOException {
      return load.storage.isText() ? load.place.toDocument().toBytes() : new byte[0];
    }

    @Override
    public void moved() throws IOException {
      String alter = "ALTER TABLE " + load.table.quotedName();
      for (Partition partition : counted) {
        load.hive.execute(
            "forget the row count of " + load.table,
            alter + partition.clause() + " UPDATE STATISTICS SET ('numRows' = '-1')");
      }
      List<String> clauses = new ArrayList<>();
      for (Partition partition : added) {
        if (partition.values().containsValue(Partition.NULL)) {
          addByLoadingNothing(partition);
        } else {
          clauses.add(partition.clause());
        }
      }
      for (int from = 0; from < clauses.size(); from += PARTITIONS_A_STATEMENT) {
        List<String> some =
            clauses.subList(from, Math.min(clauses.size(), from + PARTITIONS_A_STATEMENT));
        load.hive.execute(
            "add partitions to " + load.table,
            alter + " ADD IF NOT EXISTS" + String.join("", some));
      }
    }

    /** ADD PARTITION refuses the name that stands for NULL. */
    private void addByLoadingNothing(Partition partition) throws IOException {
      Path nothing = staging.directory().scratch("ladle-empty" + format.extension());
      FileSystem system = FileSystems.of(nothing, load.configuration);
      load.writers.toFile(format, system.create(nothing), columns).close();
      load.hive.execute(
          "add a partition to " + load.table,
          "LOAD DATA INPATH "
              + HiveSql.literal(nothing.toString())
              + " INTO TABLE "
              + load.table.quotedName()
              + partition.clause());
      system.delete(
          new Path(new Path(load.table.location(), partition.name()), nothing.getName()), false);
    }
  }

  @Override
  public void close() {
    staging.close();
  }
}
