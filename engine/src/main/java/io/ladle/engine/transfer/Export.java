package io.ladle.engine.transfer;

import io.ladle.engine.Background;
import io.ladle.engine.LadleException;
import io.ladle.engine.LadleException.Kind;
import io.ladle.engine.Remedy;
import io.ladle.engine.Report;
import io.ladle.engine.db.Catalog;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.RowWriter;
import io.ladle.engine.db.Session;
import io.ladle.engine.db.SqlErrors;
import io.ladle.engine.format.RowSource;
import io.ladle.engine.format.RowSources;
import io.ladle.engine.plan.ExportPlan;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** One export: every file into one table, in one transaction unless the plan asks for several. */
final class Export {
  private final ExportPlan plan;
  private final Run run;

  /** Records of the input that have been passed: written, or skipped as the plan asks. */
  private long passed;

  private long committed;

  Export(ExportPlan plan, Run run) {
    this.plan = plan;
    this.run = run;
    committed = plan.skippedRecords();
  }

  Report run() {
    try {
      return export();
    } catch (RuntimeException | Error e) {
      boolean expected = e instanceof LadleException;
      if (committed == plan.skippedRecords()
          || (expected && ((LadleException) e).kind() == Kind.UNKNOWN_OUTCOME)) {
        throw e;
      }
      throw new LadleException(
          Kind.PARTLY_DONE,
          "The first " + committed + " records are committed. " + (expected ? e.getMessage() : e),
          Remedy.RESUME,
          e);
    }
  }

  private Report export() {
    Background<RowSources> finding = new Background<>(() -> ExportSources.of(plan, run));
    try (Session session = run.database.connect()) {
      Connection connection = session.connection();
      if (plan.table().isPresent()) {
        // A mistyped table is named before the file system has answered.
        new Catalog(connection).find(plan.table().get());
      }
      RowSources found = finding.get();
      List<RowSource.Pending> files = found.sources();
      ExportTarget target =
          new ExportTarget(
              plan,
              run,
              connection,
              all ->
                  plan.columns().isEmpty() && !files.isEmpty()
                      ? new ExportFile(files.get(0), all).namesAmong(all)
                      : plan.columns());
      run.dialect.timeZoneNote(connection).ifPresent(run.progress::note);
      try (RowWriter writer = target.newWriter();
          ExportInput input = new ExportInput(plan, files, target.columns(), run.progress)) {
        load(
            input,
            new BatchLoader(
                connection, plan.destination(), writer, DbColumn.columns(target.columns())),
            connection);
        writer.notes().forEach(run.progress::note);
      }
      long rows = passed - plan.skippedRecords();
      if (rows < 0) {
        throw LadleException.usage(
            "The files have only " + passed + " records, fewer than are to be skipped.");
      }
      target.finish(rows);
      run.cancellation.startPublishing();
      commit(connection);
      return found.report().withRows(rows);
    } catch (SQLException e) {
      throw SqlErrors.of("Cannot write to " + plan.destination(), e);
    } catch (IOException e) {
      throw LadleException.of("Cannot read " + plan.origin(), e);
    }
  }

  private void load(ExportInput input, BatchLoader loader, Connection connection)
      throws IOException, SQLException {
    long interval = plan.commitInterval().orElse(Long.MAX_VALUE);
    for (Optional<ExportInput.Part> part = input.next(); part.isPresent(); part = input.next()) {
      int rows = part.get().batch.rows();
      int from = (int) Math.min(rows, Math.max(0, plan.skippedRecords() - passed));
      passed += from;
      while (from < rows) {
        run.cancellation.throwIfCancelled();
        int count = (int) Math.min(rows - from, interval - (passed - committed));
        loader.load(part.get(), from, from + count);
        from += count;
        passed += count;
        run.progress.addRows(count);
        if (passed - committed == interval) {
          commit(connection);
          run.progress.announce("Committed the first " + committed + " records.");
        }
      }
    }
  }

  private void commit(Connection connection) throws SQLException {
    try {
      connection.commit();
      committed = passed;
    } catch (SQLException e) {
      if (SqlErrors.isRollback(e)) {
        throw e;
      }
      throw new LadleException(
          Kind.UNKNOWN_OUTCOME,
          String.format(
              "The commit was not answered (%s), so %s has either the first %d records or the first %d."
                  + " Look at it before you export again.",
              SqlErrors.reason(e), plan.destination(), committed, passed),
          null,
          e);
    }
  }
}
