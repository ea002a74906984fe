package io.ladle.engine.transfer;

import io.ladle.engine.Background;
import io.ladle.engine.LadleException;
import io.ladle.engine.LadleException.Kind;
import io.ladle.engine.Progress;
import io.ladle.engine.Remedy;
import io.ladle.engine.Report;
import io.ladle.engine.db.Catalog;
import io.ladle.engine.db.Rehearsal;
import io.ladle.engine.db.Session;
import io.ladle.engine.db.SqlErrors;
import io.ladle.engine.format.RowSource;
import io.ladle.engine.format.RowSources;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.engine.state.Commit;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** One export: every file into one table, in one transaction unless the plan asks for several. */
final class Export {
  private final ExportPlan plan;
  private final Run run;
  private final ExportCommits commits;

  /** Records at the start of the input that the table has, from this attempt or earlier ones. */
  private long committed;

  Export(ExportPlan plan, Run run) {
    this.plan = plan;
    this.run = run;
    commits = new ExportCommits(plan, run);
    committed = plan.skippedRecords();
  }

  Report run() {
    if (plan.validates() && plan.procedure().isPresent()) {
      throw LadleException.usage(
          "An export to a procedure cannot be validated: it has no table to compare with.");
    }
    try {
      return export();
    } catch (RuntimeException | Error e) {
      boolean expected = e instanceof LadleException;
      if (committed == plan.skippedRecords()
          || (expected && ((LadleException) e).kind().mayHaveChangedData())) {
        throw e;
      }
      throw new LadleException(
          Kind.PARTLY_DONE,
          "The first " + committed + " records are committed. " + (expected ? e.getMessage() : e),
          Remedy.RESUME,
          e);
    } finally {
      commits.close();
    }
  }

  private Report export() {
    Background<RowSources> finding =
        new Background<>(() -> commits.lock(ExportSources.of(plan, run)));
    try (Session session = run.database.connect()) {
      Connection connection = session.connection();
      if (plan.table().isPresent()) {
        // A mistyped table is named before the file system has answered.
        new Catalog(connection).find(plan.table().get());
      }
      RowSources found = finding.get();
      ExportTarget target = targetOf(found, connection);
      run.dialect.timeZoneNote(connection).ifPresent(run.progress::note);
      writeWhatIsMissing(connection, found, target);
      return found.report().withRows(committed - plan.skippedRecords());
    } catch (SQLException e) {
      throw SqlErrors.of("Cannot write to " + plan.destination(), e);
    } catch (IOException e) {
      throw LadleException.of("Cannot read " + plan.origin(), e);
    }
  }

  /** Converts and checks every record, writes none, and returns how many there are. */
  long tryOut() {
    try (Session session = run.database.connect()) {
      RowSources found = ExportSources.of(plan, run);
      try (ExportCursor cursor = open(found, targetOf(found, session.connection()), run.progress)) {
        cursor.skipTo(Long.MAX_VALUE);
        return cursor.passed();
      }
    } catch (SQLException e) {
      throw SqlErrors.of("Cannot look at " + plan.destination(), e);
    } catch (IOException e) {
      throw LadleException.of("Cannot read " + plan.origin(), e);
    }
  }

  private ExportTarget targetOf(RowSources found, Connection connection) throws SQLException {
    List<RowSource.Pending> files = found.sources();
    return new ExportTarget(
        plan,
        run,
        connection,
        all ->
            plan.columns().isEmpty() && !files.isEmpty()
                ? new ExportFile(files.get(0), all).namesAmong(all)
                : plan.columns());
  }

  private void writeWhatIsMissing(Connection connection, RowSources found, ExportTarget target)
      throws IOException, SQLException {
    Optional<Commit> earlier = commits.earlier(connection, target);
    if (earlier.isPresent()
        && new ExportRepeat(plan, run, found, target).stands(earlier.get(), commits)) {
      committed = earlier.get().rows();
      if (earlier.get().complete()) {
        commits.forgetIfUnnamed();
        return;
      }
    } else {
      earlier = Optional.empty();
    }
    if (!target.rollsBack()) {
      writeWithoutRollback(connection, found, target);
      return;
    }
    try (ExportCursor cursor = open(found, target, run.progress)) {
      if (earlier.isPresent() && !earlier.get().input().equals(cursor.digest())) {
        throw LadleException.data(
            "The rows of " + plan.origin() + " now come in another order.", null);
      }
      writeInTransactions(connection, cursor, target);
    }
  }

  /** Returns a cursor that has passed the committed records. */
  private ExportCursor open(RowSources found, ExportTarget target, Progress progress)
      throws IOException, SQLException {
    ExportCursor cursor = new ExportCursor(plan, found, target.columns(), progress);
    try {
      if (!cursor.skipTo(committed)) {
        throw LadleException.usage(
            "The files have only " + cursor.passed() + " records, fewer than are to be skipped.");
      }
      return cursor;
    } catch (IOException | SQLException | RuntimeException e) {
      cursor.close();
      throw e;
    }
  }

  private void writeInTransactions(Connection connection, ExportCursor cursor, ExportTarget target)
      throws IOException, SQLException {
    long interval = plan.commitInterval().orElse(Long.MAX_VALUE);
    try (ExportLoad load = new ExportLoad(plan, run, connection, target)) {
      while (load.take(cursor, interval) == interval) {
        load.finish();
        commit(connection, cursor, false);
        run.progress.announce("Committed the first " + committed + " records.");
      }
      load.finish();
      load.notes().forEach(run.progress::note);
    }
    run.cancellation.startPublishing();
    commit(connection, cursor, true);
  }

  /** Here the writing is the commit, so it comes after a rehearsal and after the record. */
  private void writeWithoutRollback(Connection connection, RowSources found, ExportTarget target)
      throws IOException, SQLException {
    Commit whole;
    try (Rehearsal rehearsal = target.rehearse();
        ExportCursor cursor = open(found, target, new Progress(line -> {}));
        ExportLoad load = new ExportLoad(plan, run, connection, target, rehearsal)) {
      load.take(cursor, Long.MAX_VALUE);
      rehearsal.refuseTakenKeys();
      whole = Commit.of(cursor.digest(), cursor.passed(), true);
    }
    try (ExportCursor cursor = open(found, target, run.progress);
        ExportLoad load = new ExportLoad(plan, run, connection, target)) {
      run.cancellation.startPublishing();
      commits.announce(whole, Optional.empty());
      try {
        load.take(cursor, Long.MAX_VALUE);
        load.finish();
        connection.commit();
      } catch (IOException | SQLException | RuntimeException | Error e) {
        throw commits.unsettled(
            Kind.PARTLY_DONE,
            String.format(
                "%s cannot roll back, and keeps the first %d records and perhaps more. %s.",
                StringUtils.capitalize(plan.destination()),
                committed + load.written(),
                StringUtils.removeEnd(LadleException.firstLine(e), ".")),
            e);
      }
      commits.confirm(whole);
      committed = cursor.passed();
      load.notes().forEach(run.progress::note);
    }
  }

  private void commit(Connection connection, ExportCursor cursor, boolean last)
      throws SQLException {
    commits.commit(connection, Commit.of(cursor.digest(), cursor.passed(), last), committed);
    committed = cursor.passed();
  }
}
