package io.ladle.engine.hive;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.fs.Document;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.fs.PublishedFile;
import io.ladle.engine.fs.StagedDirectory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Finds where each partition of a direct load lies, and tells Hive of the files in them. */
final class Registration implements StagedDirectory.Steps {
  private static final int PARTITIONS_A_STATEMENT = 500;

  private final Load load;
  private final FileFormat format;
  private final StagedDirectory staged;
  private final List<Partition> added = new ArrayList<>();
  private final List<Partition> counted = new ArrayList<>();
  private @Nullable Set<String> existing;

  Registration(Load load, FileFormat format, StagedDirectory staged) {
    this.load = load;
    this.format = format;
    this.staged = staged;
  }

  @Override
  public Path destinationOf(String folder, Path usual) throws IOException {
    if (folder.equals(StagedDirectory.TOP)) {
      change(load.fixed, Optional.of(load.place).filter(any -> load.hasPlace()));
      return usual;
    }
    Partition partition = Partition.named(folder);
    Optional<HiveTable> own = find(partition);
    if (own.isPresent() && !load.table.storesAs(own.get())) {
      throw LadleException.usage(
          String.format(
              "The partition %s of %s has other columns or another format than the table. Fill it by itself, or drop it.",
              folder, load.table),
          Remedy.NAME_PARTITION);
    }
    change(partition, own);
    return own.isPresent()
        ? FileSystems.qualified(own.get().location(), load.configuration)
        : usual;
  }

  private Set<String> existing() {
    if (existing == null) {
      existing =
          load.hive.partitions(load.table, Partition.named("")).stream()
              .map(Partition::name)
              .collect(Collectors.toSet());
    }
    return existing;
  }

  private Optional<HiveTable> find(Partition partition) {
    return existing().contains(partition.name())
        ? load.hive.find(load.table, partition)
        : Optional.empty();
  }

  private void change(Partition partition, Optional<HiveTable> own) {
    if (!own.isPresent()) {
      added.add(partition);
    } else if (own.get().hasStatistics()) {
      counted.add(partition);
    }
  }

  /** Tells Hive of the staged folders before their files are there. */
  void announce() throws IOException {
    for (String folder : staged.folders()) {
      destinationOf(folder, staged.target());
    }
    moved();
  }

  /** Tells Hive of files that an earlier run published, in whichever of the table's partitions. */
  void catchUp(List<PublishedFile> files) throws IOException {
    Set<String> folders =
        files.stream()
            .map(file -> file.path().getParent().toUri().getPath())
            .collect(Collectors.toSet());
    String home = new Path(load.table.location()).toUri().getPath();
    if (load.table.keys().isEmpty()) {
      if (folders.contains(home)) {
        change(load.fixed, Optional.of(load.table));
      }
    } else {
      String usual =
          load.table.keys().stream()
              .map(key -> "/[^/=]+=[^/]+")
              .collect(Collectors.joining("", Pattern.quote(home), ""));
      for (String folder : new ArrayList<>(folders)) {
        if (folder.matches(usual)) {
          Partition partition = Partition.named(folder.substring(home.length()));
          change(partition, find(partition));
          folders.remove(folder);
        }
      }
      // Any other folder is that of a partition with a location of its own.
      for (String name : folders.isEmpty() ? Collections.<String>emptySet() : existing()) {
        find(Partition.named(name))
            .filter(own -> folders.contains(new Path(own.location()).toUri().getPath()))
            .ifPresent(own -> change(Partition.named(name), Optional.of(own)));
      }
    }
    moved();
  }

  /** Lets an export of the folder read it by the table's rules, with no Hive at hand. */
  @Override
  public Optional<Document> label() {
    return load.storage.isText() ? Optional.of(load.place.toDocument()) : Optional.empty();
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
          "add partitions to " + load.table, alter + " ADD IF NOT EXISTS" + String.join("", some));
    }
  }

  /** ADD PARTITION refuses the name that stands for NULL. */
  private void addByLoadingNothing(Partition partition) throws IOException {
    Path nothing = staged.scratch("ladle-empty" + format.extension());
    FileSystem system = FileSystems.of(nothing, load.configuration);
    load.writers.toFile(format, system.create(nothing), load.place.columns().size()).close();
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
