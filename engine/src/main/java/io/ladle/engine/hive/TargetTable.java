package io.ladle.engine.hive;

import io.ladle.engine.Digest;
import io.ladle.engine.LadleException;
import io.ladle.engine.LadleException.Kind;
import io.ladle.engine.Progress;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.Column;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.plan.HivePlan;
import io.ladle.engine.plan.HivePlan.Creation;
import io.ladle.engine.plan.ImportPlan;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The table that an import fills: found, or created and then kept only if the import succeeds. */
final class TargetTable {
  private static final String CREATOR = "ladle.created-by";
  private static final String SPARE = "__ladle_";

  private final ImportPlan plan;
  private final HivePlan wanted;
  private final HiveClient hive;
  private final TableDefinition definition;
  private final Configuration configuration;
  private final Progress progress;
  private final Optional<String> database;
  private HiveTable table;
  private boolean isNew;

  /** The table that the new one is to replace. */
  private @Nullable HiveTable old;

  TargetTable(
      ImportPlan plan,
      HivePlan wanted,
      TableDefinition definition,
      HiveClient hive,
      Configuration configuration,
      Progress progress) {
    this.plan = plan;
    this.wanted = wanted;
    this.definition = definition;
    this.hive = hive;
    this.configuration = configuration;
    this.progress = progress;
    database = wanted.name().database();
    String name = wanted.name().table();
    definition.checkAskedTypes();
    Optional<HiveTable> found =
        wanted.creation() == Creation.NEVER
            ? Optional.of(hive.describe(database, name))
            : hive.find(database, name);
    if (found.filter(HiveTable::isView).isPresent()) {
      throw LadleException.usage(wanted.name() + " is a view in Hive, and not a table.");
    }
    if (!found.isPresent()) {
      table = create(name);
    } else if (wanted.creation() == Creation.AGAIN) {
      if (wanted.location().isPresent() || hasOwnLocation()) {
        throw LadleException.usage(
            "A table with a location of its own cannot be made beside the one that it replaces. Overwrite that one instead.");
      }
      old = found.get();
      table = create(spareName());
    } else if (wanted.creation() == Creation.ALWAYS && !isOfAnEarlierAttempt(found.get())) {
      throw LadleException.usage(
          "The Hive table " + found.get() + " already exists.", Remedy.FILL_EXISTING_TABLE);
    } else {
      table = found.get();
    }
  }

  private boolean hasOwnLocation() {
    return wanted
        .storageClause()
        .filter(clause -> clause.matches("(?is).*\\blocation\\b.*"))
        .isPresent();
  }

  private String spareName() {
    return wanted.name().table() + SPARE + Digest.of(UUID.randomUUID()).substring(0, 8);
  }

  private String creator() {
    return Digest.of(plan.runId().orElse(""), plan.selectionDigest());
  }

  private boolean isOfAnEarlierAttempt(HiveTable found) {
    return found.property(CREATOR).equals(Optional.of(creator()))
        && (plan.runId().isPresent() || !hive.hasRows(found.quotedName(), ""));
  }

  private HiveTable create(String name) {
    Map<String, String> properties =
        wanted.creation() == Creation.ALWAYS
            ? Collections.singletonMap(CREATOR, creator())
            : Collections.emptyMap();
    try {
      hive.query(definition.create(HiveSql.table(database, name), properties));
      isNew = true;
    } catch (SQLException e) {
      // Another import may just have made it.
      if (wanted.creation() != Creation.IF_MISSING || !hive.find(database, name).isPresent()) {
        throw HiveClient.failure("create the table " + wanted.name(), e);
      }
    }
    return hive.describe(database, name);
  }

  /** Returns the table, once it has a column for each of the source's. */
  HiveTable fitted(List<Column> source) {
    ColumnMatch match = new ColumnMatch(table, source, ColumnMatch.fixedKeys(table, wanted.name()));
    match.check(plan.source(), wanted.addsColumns(), !plan.columns().isEmpty());
    for (HiveColumn column : match.filled()) {
      Optional<String> asked =
          definition.askedType(column.name()).filter(type -> !isNew && !type.equals(column.type()));
      if (asked.isPresent()) {
        throw new HiveStorage(table)
            .contradiction(
                "has " + column.name() + " as " + column.type() + ", and not " + asked.get());
      }
    }
    if (!match.added().isEmpty()) {
      definition
          .addColumns(table, match.added())
          .forEach(sql -> hive.execute("add columns to " + table, sql));
      progress.announce(
          "Added to the Hive table "
              + table
              + ": "
              + match.added().stream()
                  .map(i -> source.get(i).name())
                  .collect(Collectors.joining(", "))
              + ".");
      table = hive.describe(database, table.name());
    }
    return table;
  }

  /** Keeps the table, in place of any that it replaces, and returns it as it then is. */
  HiveTable keep() {
    String name = wanted.name().table();
    if (old != null) {
      String aside = spareName();
      rename(name, aside);
      try {
        rename(table.name(), name);
      } catch (LadleException e) {
        isNew = false;
        putBack(aside, e);
        isNew = true;
        throw e;
      }
    }
    isNew = false;
    if (wanted.creation() != Creation.AGAIN) {
      return table;
    }
    try {
      // Those of killed runs too.
      hive.execute("list its tables", "SHOW TABLES IN " + HiveSql.name(table.database())).stream()
          .filter(other -> other.matches("(?i)" + Pattern.quote(name + SPARE) + "\\p{XDigit}{8}"))
          .forEach(this::drop);
      return hive.describe(database, name);
    } catch (LadleException e) {
      throw new LadleException(
          Kind.PARTLY_DONE,
          "The new table "
              + wanted.name()
              + " is in place, and the old one may be left beside it. "
              + e.getMessage(),
          null,
          e);
    }
  }

  private void putBack(String aside, LadleException cause) {
    try {
      rename(aside, wanted.name().table());
    } catch (LadleException stuck) {
      cause.addSuppressed(stuck);
      throw new LadleException(
          Kind.UNKNOWN_OUTCOME,
          String.format(
              "%s. The old rows are in %s, and the new ones in %s.",
              cause.getMessage(), aside, table.name()),
          null,
          cause);
    }
  }

  private void rename(String from, String to) {
    Optional<String> home = Optional.of(table.database());
    hive.execute(
        "rename the table " + from,
        "ALTER TABLE " + HiveSql.table(home, from) + " RENAME TO " + HiveSql.table(home, to));
  }

  private void drop(String name) {
    hive.execute("drop the table " + name, "DROP TABLE " + HiveSql.table(database, name));
  }

  /** Drops a table that was made for this import, unless that could delete anyone else's data. */
  void dropIfNew() {
    try {
      if (isNew
          && (old != null || wanted.location().isPresent() || (!hasOwnLocation() && isEmpty()))) {
        drop(table.name());
      }
    } catch (IOException | LadleException e) {
      progress.announce("The new Hive table " + table + " is left: " + LadleException.firstLine(e));
    }
  }

  private boolean isEmpty() throws IOException {
    Path home = new Path(table.location());
    return table.isPlainFiles()
        ? FileSystems.of(home, configuration).listStatus(home).length == 0
        : !hive.hasRows(table.quotedName(), "");
  }
}
