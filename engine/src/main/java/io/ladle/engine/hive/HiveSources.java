package io.ladle.engine.hive;

import io.ladle.engine.Cancellation;
import io.ladle.engine.LadleException;
import io.ladle.engine.Names;
import io.ladle.engine.Progress;
import io.ladle.engine.Report;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.RowSource;
import io.ladle.engine.format.RowSources;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.engine.plan.HiveName;
import io.ladle.engine.plan.TextFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Finds the rows of a Hive table for an export: in its files where that is sure, or else by a
 * query.
 */
public final class HiveSources {
  /** Hive describes one partition a statement, so past this many its own reading starts sooner. */
  private static final int MOST_PARTITIONS = 100;

  private final ExportPlan plan;
  private final HiveClient hive;
  private final Configuration configuration;
  private final Progress progress;
  private final HiveTable table;
  private final Partition chosen;

  public HiveSources(
      ExportPlan plan,
      HiveName name,
      HiveClient hive,
      Configuration configuration,
      Progress progress) {
    this.plan = plan;
    this.hive = hive;
    this.configuration = configuration;
    this.progress = progress;
    table = hive.describe(name.database(), name.table());
    chosen = ColumnMatch.fixedKeys(table, name);
    HiveStorage storage = new HiveStorage(table);
    if (storage.isText() && !storage.unusualText().isPresent()) {
      storage.refuseOtherDelimiters(plan.text());
    }
  }

  public RowSources find(Cancellation cancellation) throws IOException {
    List<Partition> partitions =
        table.keys().isEmpty() || table.isView()
            ? Collections.singletonList(chosen)
            : hive.partitions(table, chosen);
    boolean spelledAlike = table.keys().stream().allMatch(HiveColumn::isPlainKey);
    if (partitions.isEmpty() && !chosen.values().isEmpty() && spelledAlike) {
      throw LadleException.usage(
          "The Hive table " + table + " has no partition " + chosen.name() + ".");
    }
    Optional<RowSources> files =
        spelledAlike && partitions.size() <= MOST_PARTITIONS
            ? inFiles(partitions)
            : Optional.empty();
    RowSources found =
        files.orElseGet(
            () ->
                RowSources.of(
                    Report.of(table.location(), 0, 0, 0),
                    Collections.emptyList(),
                    Collections.singletonList(
                        tableColumns ->
                            new QueriedRows(
                                table, chosen, exported(tableColumns), hive, cancellation))));
    return RowSources.of(
        found.report().inHive(table.toString(), chosen.name()), found.files(), found.sources());
  }

  private Optional<RowSources> inFiles(List<Partition> partitions) throws IOException {
    if (!isReadable(table)) {
      return Optional.empty();
    }
    Map<InputFile, RowSource.Pending> sources = new LinkedHashMap<>();
    String path = table.location();
    for (Partition partition : partitions) {
      HiveTable place = table.keys().isEmpty() ? table : hive.find(table, partition).orElse(null);
      if (place == null || !isReadable(place) || !addFiles(place, partition, sources)) {
        return Optional.empty();
      }
      path = chosen.name().equals(partition.name()) ? place.location() : path;
    }
    return Optional.of(
        RowSources.ofFiles(
            path,
            new ArrayList<>(sources.keySet()),
            (file, tableColumns) -> Objects.requireNonNull(sources.get(file)).open(tableColumns)));
  }

  private boolean isReadable(HiveTable place) {
    HiveStorage storage = new HiveStorage(place);
    return storage.isKnown()
        && !storage.hasHeader()
        && place.columns().equals(table.columns())
        && place.columns().stream().allMatch(column -> column.column(9).isPresent());
  }

  private boolean addFiles(
      HiveTable place, Partition partition, Map<InputFile, RowSource.Pending> sources)
      throws IOException {
    HiveStorage storage = new HiveStorage(place);
    TextFormat text =
        storage.isText()
            ? WarehouseFolders.withAskedNulls(storage.text(), plan.text())
                .padsShortRecords(true)
                .build()
            : plan.text();
    FileFormat format = storage.format(text, Optional.empty(), 1, hive.version(), configuration);
    Path home = new Path(place.location());
    try {
      if (!FileSystems.of(home, configuration).exists(home)) {
        return false;
      }
      for (InputFile file : InputFile.under(home, configuration)) {
        RowSource rows = FileRows.seenAsByHive(file, format, place, hive.version()).orElse(null);
        if (rows == null) {
          return false;
        }
        sources.put(
            file, tableColumns -> new FileRows(rows, table, partition, exported(tableColumns)));
      }
      return true;
    } catch (org.apache.hadoop.security.AccessControlException e) {
      return false;
    }
  }

  /** Returns the table's columns, and those of its partition keys that the target has too. */
  private List<HiveColumn> exported(List<String> tableColumns) {
    List<HiveColumn> columns = new ArrayList<>(table.columns());
    for (HiveColumn key : table.keys()) {
      if (Names.indexOfStored(key.name(), tableColumns) >= 0) {
        columns.add(key);
      } else if (!chosen.values().containsKey(key.name()) && plan.columns().isEmpty()) {
        progress.note(
            "The partition key "
                + key.name()
                + " was left out: "
                + plan.destination()
                + " has no such column.");
      }
    }
    return columns;
  }
}
