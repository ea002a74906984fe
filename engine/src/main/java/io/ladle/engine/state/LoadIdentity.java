package io.ladle.engine.state;

import io.ladle.engine.Digest;
import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.fs.Document;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.Increment;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** What an incremental load is, so that a watermark never serves another one unnoticed. */
final class LoadIdentity {
  private static final String TABLE = "table";
  private static final String COLUMN = "check-column";
  private static final String ZONE = "zone";
  private static final String LOAD = "load";

  /** The watermark's. */
  final String name;

  /** The table, or any query, with the check column: what callers' windows are kept by. */
  final String source;

  /** The digest of {@link #source}, of its database, and of how its rows are hashed. */
  final String sourceId;

  /** A digest of which rows are selected. */
  final String selection;

  /** The user's own SQL. */
  final String filter;

  final Increment.Mode mode;
  final boolean merges;

  /** In words. */
  final String destination;

  final Increment.Keeper keeper;
  private final Map<String, String> facts = new LinkedHashMap<>();
  private final String load;

  /** {@code zone} is the one that the check column's values are spelled in, if they have one. */
  LoadIdentity(ImportPlan plan, String column, String zone, Configuration configuration)
      throws IOException {
    Increment increment = plan.increment().orElseThrow(IllegalArgumentException::new);
    keeper = increment.keeper();
    destination =
        plan.hive().isPresent()
            ? plan.destination()
                + plan.hive().get().name().partition().entrySet().stream()
                    .map(key -> " " + key)
                    .collect(Collectors.joining())
            : FileSystems.qualified(plan.target(), configuration).toString();
    facts.put(TABLE, plan.table().orElse("(a query)"));
    facts.put(COLUMN, column);
    facts.put(ZONE, zone);
    // Windows often go to places that differ in their dates.
    String place = plan.hive().isPresent() ? plan.destination() : destination.replaceAll("\\d", "");
    selection = plan.selectionDigest();
    load = Digest.of(selection, column, zone, place);
    mode = increment.mode();
    merges = !plan.mergeKey().isEmpty();
    source = plan.table().orElse("query") + "." + column;
    sourceId =
        Digest.of(plan.login().address(), plan.login().schema().orElse(""), source, zone, mode);
    filter =
        Stream.of(plan.query(), plan.where(), plan.boundaryQuery())
            .map(sql -> sql.orElse(""))
            .collect(Collectors.joining("\n"));
    name =
        keeper == Increment.Keeper.CALLER
            ? plan.table().orElse("query") + "-" + load
            : increment.watermark();
  }

  /** Refuses a record that is another load's, and marks it as this one's. */
  void claim(Document record, StateStore store) throws IOException {
    facts.forEach(
        (key, value) -> {
          if (record.get(key).filter(stored -> !stored.equalsIgnoreCase(value)).isPresent()) {
            throw LadleException.usage(
                String.format(
                    "The watermark %s is for the %s %s, and not %s.",
                    name, key.replace('-', ' '), record.get(key).orElse(""), value),
                Remedy.RESET_WATERMARK);
          }
        });
    if (keeper == Increment.Keeper.NODE) {
      refuseDoubt(record, store);
    }
    facts.forEach(record::set);
    record.set(StateStore.NAME, name).set(LOAD, load);
  }

  private void refuseDoubt(Document record, StateStore store) throws IOException {
    if (record.get(LOAD).filter(stored -> !stored.equals(load)).isPresent()) {
      throw LadleException.usage(
          "This node's watermark, "
              + name
              + ", was kept for another source, filter or destination.",
          Remedy.NAME_WATERMARK);
    }
    if (record.values().isEmpty()) {
      for (Document other : store.list(StateStore.Shelf.WATERMARKS).values()) {
        if (other.get(LOAD).equals(Optional.of(load)) && other.get(Watermarks.VALUE).isPresent()) {
          throw LadleException.usage(
              "This node would start from the beginning, yet the same load has the watermark "
                  + other.get(StateStore.NAME).orElse("")
                  + ".",
              Remedy.NAME_WATERMARK);
        }
      }
    }
  }
}
