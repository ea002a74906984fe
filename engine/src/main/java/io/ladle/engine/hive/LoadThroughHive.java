package io.ladle.engine.hive;

import io.ladle.engine.Digest;
import io.ladle.engine.LadleException;
import io.ladle.engine.LadleException.Kind;
import io.ladle.engine.Report;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.FormatSettings;
import io.ladle.engine.format.Formats;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.fs.StagedDirectory;
import io.ladle.engine.output.Output;
import io.ladle.engine.plan.FileType;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.ImportPlan.IfExists;
import io.ladle.engine.plan.TextFormat;
import io.ladle.engine.state.Once;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;

/**
 * Fills a table with one INSERT, from staged text that a temporary table declares. This is the way
 * into transactional and bucketed tables, formats that only Hive writes, and closed directories.
 */
final class LoadThroughHive implements Output {
  private final Load load;
  private final TextFormat text;
  private final FileFormat format;
  private final StagedDirectory staged;
  private final SkippedTimes skipped;
  private final Once once;

  LoadThroughHive(Load load) throws IOException {
    this.load = load;
    if (load.storage.hasHeader()) {
      throw LadleException.usage(
          "The Hive table "
              + load.table
              + " skips a header, and only Hive can write it, which would lose a row to that.");
    }
    ImportPlan plan = load.plan;
    skipped = new SkippedTimes(load);
    // In a text table's own rules, so that a value which Hive would write wrongly is refused here.
    text = load.text();
    format =
        new HiveText(
            Formats.of(
                FileType.TEXT,
                FormatSettings.of(
                    "", text, Optional.empty(), plan.connections(), load.configuration)),
            load.match.filled());
    String destination =
        String.format(
            "%s of %s from %s",
            StringUtils.stripEnd("the Hive table " + load.table + " " + load.fixed.name(), " "),
            load.table.created(),
            plan.selectionDigest());
    once =
        new Once(
            plan.runId().filter(id -> !load.overwrites),
            destination,
            load.configuration,
            load.progress);
    try {
      once.check(() -> load.hive.hasRows(load.table.quotedName(), load.fixed.filter()));
      Path hint = FileSystems.qualified(plan.target(), load.configuration);
      Path unused = new Path(hint.isRoot() ? hint : hint.getParent(), Digest.of(load.table));
      staged =
          new StagedDirectory(
              FileSystems.of(unused, load.configuration),
              unused,
              IfExists.REPLACE,
              Optional.empty(),
              Collections.emptyList(),
              load.progress);
    } catch (IOException | RuntimeException e) {
      once.close();
      throw e;
    }
  }

  @Override
  public boolean wantsRows() {
    return !once.earlierRows().isPresent();
  }

  @Override
  public BatchWriter newWriter(int index) throws IOException {
    Losses losses = load.writers.newLosses();
    BatchWriter file =
        load.writers.toFile(
            format, staged.create(StagedDirectory.TOP, index, ""), load.match.filled().size());
    return load.writers.converting(file.after(batch -> skipped.check(batch, losses)));
  }

  @Override
  public Report publish(long rows) throws IOException {
    if (!wantsRows()) {
      return Report.of(load.directory().toString(), 0, 0, once.earlierRows().orElse(0));
    }
    Path folder = staged.folder(StagedDirectory.TOP);
    String temporary =
        HiveSql.table(Optional.of(load.table.database()), "ladle_" + Digest.of(folder));
    org.apache.hadoop.fs.ContentSummary files =
        FileSystems.of(folder, load.configuration).getContentSummary(folder);
    load.hive.execute(
        "declare the staged rows",
        String.format(
            "CREATE TEMPORARY EXTERNAL TABLE %s (%s) %s STORED AS TEXTFILE LOCATION %s",
            temporary,
            load.match.filled().stream()
                .map(HiveColumn::definition)
                .collect(Collectors.joining(", ")),
            HiveStorage.rowFormat(text, load.match.filled()),
            HiveSql.literal(folder.toString())));
    if (rows > 0 && !load.hive.hasRows(temporary, "")) {
      throw LadleException.usage(
          "Hive does not see the rows staged in "
              + folder
              + ". Ladle and Hive must share that file system.");
    }
    List<String> dynamicKeys = HiveColumn.names(load.match.dynamicKeys());
    if (!dynamicKeys.isEmpty()) {
      load.hive.execute(
          "allow dynamic partitions", "SET hive.exec.dynamic.partition.mode=nonstrict");
    }
    insert(
        String.format(
            "INSERT %s TABLE %s%s SELECT * FROM %s",
            load.overwrites ? "OVERWRITE" : "INTO",
            load.table.quotedName(),
            load.fixed.clause(dynamicKeys),
            temporary),
        rows);
    return Report.of(
        load.directory().toString(), (int) files.getFileCount(), files.getLength(), rows);
  }

  private void insert(String sql, long rows) throws IOException {
    once.committing(rows);
    try {
      load.hive.query(sql);
      once.settle(true);
    } catch (SQLException e) {
      String answer = String.valueOf(e.getMessage());
      // With no transaction, these two steps come after the first file has moved.
      boolean mayHaveMoved =
          !load.table.isTransactional() && answer.matches("(?s).*(MoveTask|StatsTask).*");
      if (!answer.contains("FAILED:") || mayHaveMoved) {
        throw new LadleException(
            Kind.UNKNOWN_OUTCOME,
            String.format(
                "Hive did not say whether %s has the %d new rows (%s). Look at it before you import again.",
                load.table, rows, HiveClient.reason(e)),
            null,
            e);
      }
      once.settle(false);
      throw HiveClient.failure("insert into " + load.table, e);
    }
  }

  @Override
  public void close() {
    staged.close();
    once.close();
  }
}
