package io.ladle.engine.hive;

import io.ladle.engine.Cancellation;
import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.Report;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.output.Ledger;
import io.ladle.engine.output.Output;
import io.ladle.engine.plan.HivePlan;
import io.ladle.engine.plan.ImportPlan;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;

/** An import's way into a Hive table. */
public final class HiveOutput implements Output {
  private final TargetTable target;
  private final Load load;
  private final Output rows;
  private boolean outcomeIsKnown = true;

  /** {@code comments} has the columns' by name, and the table's under the empty one. */
  public HiveOutput(
      ImportPlan plan,
      Optional<Ledger> ledger,
      List<Column> source,
      Map<String, String> comments,
      HiveClient hive,
      Configuration configuration,
      Progress progress)
      throws IOException {
    HivePlan wanted = qualified(plan, configuration);
    target =
        new TargetTable(
            plan,
            wanted,
            new TableDefinition(plan, wanted, source, comments),
            hive,
            configuration,
            progress);
    try {
      load =
          new Load(
              plan, ledger, wanted, source, target.fitted(source), hive, configuration, progress);
      Optional<Output> direct = DirectLoad.of(load);
      rows = direct.isPresent() ? direct.get() : new LoadThroughHive(load);
    } catch (IOException | RuntimeException e) {
      target.dropIfNew();
      throw e;
    }
  }

  /** Creates the table that the import would, with no rows. */
  public static Report createTable(
      ImportPlan plan,
      List<Column> source,
      Map<String, String> comments,
      HiveClient hive,
      Configuration configuration,
      Progress progress)
      throws IOException {
    HivePlan wanted = qualified(plan, configuration);
    HiveTable table =
        new TargetTable(
                plan,
                wanted,
                new TableDefinition(plan, wanted, source, comments),
                hive,
                configuration,
                progress)
            .keep();
    return Report.of(table.location(), 0, 0, 0).inHive(table.toString(), "");
  }

  /** Hive would resolve a relative location against its own home. */
  private static HivePlan qualified(ImportPlan plan, Configuration configuration)
      throws IOException {
    HivePlan wanted = plan.hive().orElseThrow(IllegalArgumentException::new);
    return wanted.location().isPresent()
        ? wanted.toBuilder()
            .location(
                Optional.of(
                    FileSystems.qualified(wanted.location().get(), configuration).toString()))
            .build()
        : wanted;
  }

  @Override
  public boolean wantsRows() {
    return rows.wantsRows();
  }

  @Override
  public BatchWriter newWriter(int index) throws IOException {
    return rows.newWriter(index);
  }

  @Override
  public void prepare(long count, Cancellation cancellation) throws IOException {
    rows.prepare(count, cancellation);
  }

  @Override
  public Report publish(long count) throws IOException {
    try {
      Report report = rows.publish(count);
      // Before the table's directory may be renamed.
      rows.close();
      HiveTable kept = target.keep();
      String path =
          kept.location()
              + StringUtils.removeStart(
                  report.path(),
                  FileSystems.qualified(load.table.location(), load.configuration).toString());
      return (kept.equals(load.table)
              ? report
              : Report.of(path, report.files(), report.bytes(), report.rows()))
          .inHive(kept.toString(), load.fixed.name());
    } catch (LadleException e) {
      outcomeIsKnown = !e.kind().mayHaveChangedData();
      throw e;
    }
  }

  @Override
  public void close() {
    rows.close();
    if (outcomeIsKnown) {
      target.dropIfNew();
    }
  }
}
