package io.ladle.engine.hive;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.FormatSettings;
import io.ladle.engine.format.Formats;
import io.ladle.engine.fs.FolderLabel;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.plan.FileType;
import io.ladle.engine.plan.TextFormat;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;

/** Finds the Hive table behind an exported directory of text, so that its rules are followed. */
public final class WarehouseFolders {

  private final HiveClient hive;
  private final Map<Path, Optional<HiveTable>> tables = new HashMap<>();

  public WarehouseFolders(HiveClient hive) {
    this.hive = hive;
  }

  /** Returns the format of a text file in a table's folder, or nothing for any other. */
  public synchronized Optional<FileFormat> formatOf(
      InputFile file, FileType type, FormatSettings settings) throws IOException {
    Path folder = file.path().getParent();
    if (!tables.containsKey(folder)) {
      Optional<HiveTable> marked = FolderLabel.read(file.system(), folder).map(HiveTable::of);
      Path home = withoutPartitions(folder);
      if (!marked.isPresent() && !tables.containsKey(home)) {
        tables.put(home, named(home));
      }
      tables.put(folder, marked.isPresent() ? marked : tables.getOrDefault(home, Optional.empty()));
    }
    Optional<HiveTable> table =
        tables
            .getOrDefault(folder, Optional.empty())
            .filter(found -> new HiveStorage(found).isText());
    TextFormat asked = settings.text();
    if (!table.isPresent()) {
      boolean doubtful =
          !hive.hasAddress()
              && !asked.escapeStated()
              && withoutPartitions(folder)
                  .toUri()
                  .getPath()
                  .matches(".*(\\.db|/hive/warehouse|/tablespace/\\w+/hive)/[^/]+");
      return doubtful && asked.header() != TextFormat.Header.PRESENT
          ? Optional.of(
              Formats.of(type, settings.with(asked.toBuilder().backslashesDoubtful(true).build())))
          : Optional.empty();
    }
    HiveStorage storage = new HiveStorage(table.get());
    if (storage.unusualText().isPresent() || !table.get().isPlainFiles()) {
      throw LadleException.usage(
          folder
              + " holds the Hive table "
              + table.get()
              + ", whose files only Hive reads rightly.",
          Remedy.NAME_HIVE_TABLE);
    }
    return Optional.of(
        new HiveText(
            Formats.of(type, settings.with(rulesOf(table.get(), asked))), table.get().columns()));
  }

  private static TextFormat rulesOf(HiveTable table, TextFormat asked) {
    HiveStorage storage = new HiveStorage(table);
    TextFormat own = storage.text();
    TextFormat.Builder rules =
        withAskedNulls(own, asked)
            .header(TextFormat.Header.ABSENT)
            .titleRecords(storage.hasHeader() ? 1 : 0);
    if (own.escape() != TextFormat.NONE || table.property(HiveStorage.NULL).isPresent()) {
      storage.refuseOtherDelimiters(asked);
      return rules.build();
    }
    // Sqoop declared only the separator, whatever else it was told to write.
    storage.refuseOtherDelimiters(asked.toBuilder().escapeStated(false).build());
    if (!asked.quotesHideNull()) {
      rules.quote(asked.quote()).escape(asked.escape());
    }
    if (table
        .property("comment")
        .filter(comment -> comment.startsWith("Imported by sqoop"))
        .isPresent()) {
      rules.nullString(asked.nullString().orElse("null"));
    }
    return rules.build();
  }

  /** A null text that is asked for is read as NULL beside the table's own. */
  static TextFormat.Builder withAskedNulls(TextFormat own, TextFormat asked) {
    TextFormat.Builder rules = own.toBuilder();
    asked.nullString().ifPresent(rules::nullString);
    asked.nullNonString().ifPresent(rules::nullNonString);
    return rules;
  }

  private static Path withoutPartitions(Path folder) {
    return folder.getName().contains("=") ? withoutPartitions(folder.getParent()) : folder;
  }

  /** Asks Hive for the table that would have this folder by default. */
  private Optional<HiveTable> named(Path home) {
    String parent = home.isRoot() ? "" : home.getParent().getName();
    if (!hive.hasAddress()
        || !home.getName().matches("\\w+")
        || !parent.matches("\\w+\\.db|warehouse|hive")) {
      return Optional.empty();
    }
    return hive.find(
            Optional.of(parent.endsWith(".db") ? StringUtils.removeEnd(parent, ".db") : "default"),
            home.getName())
        .filter(
            table ->
                !table.isView()
                    && new Path(table.location()).toUri().getPath().equals(home.toUri().getPath()));
  }
}
