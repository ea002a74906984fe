package io.ladle.engine.hive;

import io.ladle.engine.Digest;
import io.ladle.engine.Progress;
import io.ladle.engine.batch.Column;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.output.Output;
import io.ladle.engine.output.TrialOutput;
import io.ladle.engine.plan.HiveName;
import io.ladle.engine.plan.HivePlan;
import io.ladle.engine.plan.HivePlan.Creation;
import io.ladle.engine.plan.ImportPlan;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;

/** Tries rows against the Hive table that an import would fill, and changes nothing there. */
public final class HiveTrial {
  private HiveTrial() {}

  public static Output of(
      ImportPlan plan,
      List<Column> source,
      HiveClient hive,
      Configuration configuration,
      Progress progress)
      throws IOException {
    HivePlan wanted = plan.hive().orElseThrow(IllegalArgumentException::new);
    Optional<String> database = wanted.name().database();
    if (wanted.creation() == Creation.AGAIN
        || (wanted.creation() != Creation.NEVER
            && !hive.find(database, wanted.name().table()).isPresent())) {
      wanted = createStandIn(plan, wanted, source, hive);
    }
    HiveTable table = hive.describe(database, wanted.name().table());
    new ColumnMatch(table, source, ColumnMatch.fixedKeys(table, wanted.name()))
        .check(plan.source(), false, !plan.columns().isEmpty());
    Load load =
        new Load(plan, Optional.empty(), wanted, source, table, hive, configuration, progress);
    // Hive itself writes what Ladle does not know, from files that hold every value.
    FileFormat format =
        load.storage.isKnown() ? DirectLoad.formatOf(load) : LoadThroughHive.formatOf(load);
    return new TrialOutput(
        file ->
            load.writers.converting(
                load.writers.toFile(format, file, load.place.columns().size())));
  }

  /** A temporary table has no partitions, and takes whatever is at its location with it. */
  private static HivePlan createStandIn(
      ImportPlan plan, HivePlan wanted, List<Column> source, HiveClient hive) {
    Optional<String> database = wanted.name().database();
    String name = "ladle_trial_" + Digest.of(UUID.randomUUID());
    Map<String, String> types = new HashMap<>(wanted.columnTypes());
    types.keySet().removeAll(wanted.name().partition().keySet());
    HivePlan standIn =
        wanted.toBuilder()
            .name(HiveName.of(database, name, Collections.emptyMap()))
            .columnTypes(types)
            .location(Optional.empty())
            .storageClause(wanted.storageClause().filter(ddl -> !ddl.matches("(?is).*location.*")))
            .build();
    hive.execute(
        "create a temporary table like " + wanted.name(),
        new TableDefinition(plan, standIn, source, Collections.emptyMap())
            .create(HiveSql.table(database, name), Collections.emptyMap())
            .replaceFirst("^CREATE", "CREATE TEMPORARY"));
    return standIn;
  }
}
