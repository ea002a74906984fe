package io.ladle.engine.hive;

import io.ladle.engine.Cancellation;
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
import io.ladle.engine.merge.PlainRows;
import io.ladle.engine.merge.StoredRows;
import io.ladle.engine.output.Base;
import io.ladle.engine.output.BaseMerge;
import io.ladle.engine.output.Ledger;
import io.ladle.engine.output.Output;
import io.ladle.engine.output.Validation;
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
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Fills a table with one statement, from staged text that a temporary table declares. This is the
 * way into transactional and bucketed tables, formats that only Hive writes, and closed
 * directories.
 */
final class LoadThroughHive implements Output {
  private final Load load;
  private final TextFormat text;
  private final FileFormat format;
  private final StagedDirectory staged;
  private final SkippedTimes skipped;
  private final Once once;
  private final Optional<Ledger> ledger;
  private final Validation validation;

  /** Leaves one of the new rows for each key. */
  private final @Nullable BaseMerge amongNew;

  private final OptionalLong earlierRows;
  private Optional<String> summary = Optional.empty();
  private boolean prepared;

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
    text = load.text();
    format = formatOf(load);
    String destination =
        String.format(
            "%s of %s from %s",
            StringUtils.stripEnd("the Hive table " + load.table + " " + load.fixed.name(), " "),
            load.table.created(),
            plan.selectionDigest());
    StoredRows rows =
        new PlainRows(
            FileType.TEXT, format, load.writers.written(), load.source, load.match.origins());
    validation = new Validation(plan, rows);
    if (load.merges()) {
      MergeStatement.check(load);
      if (load.ledger.filter(Ledger::expectsBase).isPresent() && !hasRows()) {
        throw BaseMerge.baseHasGone(plan);
      }
    }
    // An overwrite and a merge are harmless to repeat.
    boolean adds = !load.overwrites && !load.merges();
    ledger = load.ledger.filter(any -> adds);
    once =
        new Once(
            plan.runId().filter(id -> adds && !ledger.isPresent()),
            destination,
            load.configuration,
            load.progress);
    StagedDirectory opened = null;
    try {
      earlierRows = findEarlierRows();
      opened = stageBeside(load);
      amongNew =
          plan.mergeKey().isEmpty()
              ? null
              : new BaseMerge(plan, rows, Base.NONE, false, opened, load.progress);
    } catch (IOException | RuntimeException e) {
      org.apache.hadoop.io.IOUtils.closeStream(opened == null ? null : opened::close);
      once.close();
      throw e;
    }
    staged = opened;
  }

  /**
   * In a text table's own rules, so that a value which Hive would write wrongly is refused here.
   */
  static FileFormat formatOf(Load load) {
    return new HiveText(
        Formats.of(
            FileType.TEXT,
            FormatSettings.of(
                "", load.text(), Optional.empty(), load.plan.connections(), load.configuration)),
        load.match.filled());
  }

  private static StagedDirectory stageBeside(Load load) throws IOException {
    Path hint = FileSystems.qualified(load.plan.target(), load.configuration);
    Path unused = new Path(hint.isRoot() ? hint : hint.getParent(), Digest.of(load.table));
    return new StagedDirectory(
        FileSystems.of(unused, load.configuration),
        unused,
        IfExists.REPLACE,
        Optional.empty(),
        Collections.emptyList(),
        load.progress);
  }

  private OptionalLong findEarlierRows() {
    if (!ledger.isPresent()) {
      once.check(this::hasRows);
      return once.earlierRows();
    }
    if (!ledger.get().earlierRows().isPresent() || !hasRows()) {
      return OptionalLong.empty();
    }
    load.progress.note(
        "An earlier run inserted this window's rows, so they were not written again.");
    return ledger.get().earlierRows();
  }

  private boolean hasRows() {
    return load.hive.hasRows(load.table.quotedName(), load.fixed.filter());
  }

  @Override
  public boolean wantsRows() {
    return !earlierRows.isPresent();
  }

  @Override
  public BatchWriter newWriter(int index) throws IOException {
    Losses losses = load.writers.newLosses();
    BatchWriter file =
        load.writers.toFile(
            format, staged.create(StagedDirectory.TOP, index, ""), load.match.filled().size());
    return validation.watching(
        load.writers.converting(file.after(batch -> skipped.check(batch, losses))));
  }

  @Override
  public void prepare(long rows, Cancellation cancellation) throws IOException {
    if (!prepared && wantsRows()) {
      validation.check(staged, cancellation);
      if (amongNew != null) {
        String amongThem = amongNew.stage(rows, cancellation);
        summary =
            Optional.of(
                load.merges() && rows > 0
                    ? "Hive merged the rows, and does not count those that it replaced."
                    : amongThem);
      }
    }
    prepared = true;
  }

  @Override
  public Report publish(long rows) throws IOException {
    if (!wantsRows()) {
      return Report.of(load.directory().toString(), 0, 0, earlierRows.orElse(0));
    }
    prepare(rows, new Cancellation());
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
    if (!dynamicKeys.isEmpty() || load.merges()) {
      load.hive.execute(
          "allow dynamic partitions", "SET hive.exec.dynamic.partition.mode=nonstrict");
    }
    if (amongNew != null && load.merges() && rows > 0 && hasRows()) {
      insert(new MergeStatement(load, amongNew.key(), temporary).prepare(), rows);
    } else if (rows > 0 || !load.merges()) {
      insert(
          String.format(
              "INSERT %s TABLE %s%s SELECT * FROM %s",
              load.overwrites ? "OVERWRITE" : "INTO",
              load.table.quotedName(),
              load.fixed.clause(dynamicKeys),
              temporary),
          rows);
    }
    validation.note(load.progress);
    summary.ifPresent(load.progress::note);
    return Report.of(
        load.directory().toString(), (int) files.getFileCount(), files.getLength(), rows);
  }

  private void insert(String sql, long rows) throws IOException {
    once.committing(rows);
    if (ledger.isPresent()) {
      ledger.get().committingUnseen();
    }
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
