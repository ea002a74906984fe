package io.ladle.engine.hive;

import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.Excerpt;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.output.Ledger;
import io.ladle.engine.plan.FileType;
import io.ladle.engine.plan.HivePlan;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.OnLoss;
import io.ladle.engine.plan.TextFormat;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** What both ways of filling a table work from. */
final class Load {
  final ImportPlan plan;
  final Optional<Ledger> ledger;
  final List<Column> source;
  final HiveClient hive;
  final HiveTable table;

  /** The one partition that is filled, if it exists; otherwise the table. Its storage decides. */
  final HiveTable place;

  final HiveStorage storage;
  final Partition fixed;
  final ColumnMatch match;
  final boolean overwrites;
  final Configuration configuration;
  final Progress progress;
  final TableWriters writers;

  Load(
      ImportPlan plan,
      Optional<Ledger> ledger,
      HivePlan wanted,
      List<Column> source,
      HiveTable table,
      HiveClient hive,
      Configuration configuration,
      Progress progress)
      throws IOException {
    this.plan = plan;
    this.ledger = ledger;
    this.source = source;
    this.hive = hive;
    this.table = table;
    this.configuration = configuration;
    this.progress = progress;
    fixed = ColumnMatch.fixedKeys(table, wanted.name());
    place =
        namesOnePartition() && table.isPlainFiles() ? hive.find(table, fixed).orElse(table) : table;
    storage = new HiveStorage(place);
    match = new ColumnMatch(place, source, fixed);
    if (!match.added().isEmpty()) {
      throw LadleException.usage(
          String.format(
              "The partition %s of %s lacks the table's column %s, and would show it as NULL. Drop the partition, or add the column to it.",
              fixed.name(), table, source.get(match.added().get(0)).name()));
    }
    // Scripts for an external table empty it by naming its directory as the one to delete.
    overwrites =
        wanted.overwrites()
            || (plan.ifExists() == ImportPlan.IfExists.REPLACE
                && isSamePath(plan.target(), directory().toString()));
    if (wanted
        .location()
        .filter(path -> !isSamePath(path, table.location()) && !isSamePath(path, place.location()))
        .isPresent()) {
      throw storage.contradiction(
          "is in " + table.location() + ", and not " + wanted.location().orElse(""));
    }
    storage
        .unusualText()
        .ifPresent(
            cause -> {
              throw LadleException.usage(
                  "Ladle does not write the Hive table "
                      + table
                      + ": with "
                      + cause
                      + ", values could be read as others. Import into a table of the usual kind, and insert from there.");
            });
    refuseOtherFormat(wanted);
    writers = new TableWriters(plan, source, match, storage, progress);
  }

  /** Whether new rows take the place of some that the table has. */
  boolean merges() {
    return !plan.mergeKey().isEmpty() && !overwrites;
  }

  boolean namesOnePartition() {
    return !table.keys().isEmpty() && fixed.values().size() == table.keys().size();
  }

  boolean hasPlace() {
    return !namesOnePartition() || !place.equals(table);
  }

  /** Returns the directory of the one partition that is filled, or else the table's. */
  Path directory() {
    return hasPlace() ? new Path(place.location()) : new Path(table.location(), fixed.name());
  }

  private boolean isSamePath(String typed, String location) {
    try {
      return FileSystems.qualified(typed, configuration)
          .toUri()
          .getPath()
          .equals(new Path(location).toUri().getPath());
    } catch (IOException e) {
      throw LadleException.of("Cannot use " + typed, e);
    }
  }

  private void refuseOtherFormat(HivePlan wanted) {
    if (wanted.fileType().isPresent() && !wanted.fileType().equals(storage.fileType())) {
      throw storage.contradiction(
          "is stored as "
              + storage.fileType().map(FileType::toString).orElse(place.inputFormat())
              + ", and not "
              + wanted.fileType().get());
    }
    TextFormat asked = plan.text();
    if (!storage.isText()) {
      if (!wanted.fileType().isPresent()
          && (asked.separatorStated()
              || asked.escapeStated()
              || asked.nullString().isPresent()
              || asked.nullNonString().isPresent())) {
        progress.note(
            "The Hive table "
                + table
                + " is not text, so delimiters and null texts had no effect.");
      }
      return;
    }
    storage.refuseOtherDelimiters(asked);
    if ((asked.quote() != TextFormat.NONE && !asked.quotesHideNull())
        || asked.recordSeparator() != '\n') {
      throw storage.contradiction(
          "has no quotes, and ends its lines with \\n, as all of Hive's text does");
    }
    if (asked.header() == TextFormat.Header.PRESENT && !storage.hasHeader()) {
      throw storage.contradiction("skips no header");
    }
    String marker = storage.text().hiveNull().orElse("");
    for (Optional<String> text : Arrays.asList(asked.nullString(), asked.nullNonString())) {
      if (text.isPresent() && !text.get().equals(marker) && plan.onLoss() == OnLoss.FAIL) {
        throw storage.contradiction(
            "reads " + Excerpt.of(marker) + " as NULL, and not " + Excerpt.of(text.get()));
      }
    }
  }

  /**
   * Returns the table's rules for text, with any other null text that was asked for and allowed.
   */
  TextFormat text() {
    if (!storage.isText()) {
      return HiveStorage.losslessText().build();
    }
    TextFormat.Builder text = storage.text().toBuilder();
    plan.text().nullString().ifPresent(text::nullString);
    plan.text().nullNonString().ifPresent(text::nullNonString);
    return text.build();
  }
}
