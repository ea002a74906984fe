package io.ladle.engine.transfer;

import io.ladle.engine.Digest;
import io.ladle.engine.LadleException;
import io.ladle.engine.LadleException.Kind;
import io.ladle.engine.Remedy;
import io.ladle.engine.Report;
import io.ladle.engine.db.Session;
import io.ladle.engine.db.SqlErrors;
import io.ladle.engine.db.Transactions;
import io.ladle.engine.format.RowSources;
import io.ladle.engine.fs.Acknowledgement;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.engine.state.Commit;
import io.ladle.engine.state.CommitRecord;
import io.ladle.engine.state.StateStore;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Puts each commit of an export on record before it is sent, and its outcome after. A named run
 * keeps its record. Any other has one only until it succeeds.
 */
final class ExportCommits implements AutoCloseable {
  private static final int NAME_DIGITS = 10;

  private final ExportPlan plan;
  private final Run run;
  private final Transactions transactions;
  private final StateStore store;
  private @Nullable CommitRecord record;
  private String id = "";
  private String origin = "";
  private String subject = "";

  /** Whether the run may go on if its record cannot be written. */
  private boolean mayDoWithout;

  private boolean closed;

  ExportCommits(ExportPlan plan, Run run) {
    this.plan = plan;
    this.run = run;
    transactions = run.dialect.transactions();
    store = new StateStore(run.configuration);
  }

  /** Keeps other attempts out. It needs no database, so that it can overlap the login. */
  synchronized RowSources lock(RowSources sources) {
    Report input = sources.report();
    origin =
        input
            .hiveTable()
            .map(name -> name + "/" + input.hivePartition().orElse(""))
            .orElse(input.path());
    String destination = plan.destination() + " at " + plan.login().address();
    id =
        plan.runId().isPresent()
            ? Digest.of(plan.runId().get(), destination)
            : Digest.of("", destination, origin);
    String name = plan.runId().orElse("export-" + id.substring(0, NAME_DIGITS));

    try {
      record = closed ? null : new CommitRecord(store, id, name, destination);
    } catch (IOException e) {
      mayDoWithout = !plan.runId().isPresent() && !showsRecord();
      doWithout(e);
    }
    return sources;
  }

  private boolean showsRecord() {
    try {
      return !store.read(StateStore.Shelf.RUNS, id).values().isEmpty();
    } catch (IOException e) {
      // Where this user can neither read nor write, no attempt of theirs has left one.
      return false;
    }
  }

  private void doWithout(IOException failure) {
    String problem = "Cannot write to the state directory: " + LadleException.firstLine(failure);
    if (!mayDoWithout) {
      throw new LadleException(Kind.RETRYABLE, problem, Remedy.CHECK_STATE_DIRECTORY, failure);
    }
    run.progress.note(problem + ". Had this run been cut off, a rerun could have repeated rows.");
    close();
    record = null;
  }

  /**
   * Returns the last commit of an earlier attempt.
   *
   * @throws LadleException if nobody knows whether that went through
   */
  Optional<Commit> earlier(Connection connection, ExportTarget target) throws SQLException {
    if (record == null) {
      return Optional.empty();
    }
    // The address lacks the URL's parameters, which may choose the database or the schema.
    subject = Digest.of(origin, connection.getCatalog(), target.quotedName());
    if (record.isUnsettled() && record.transaction().isPresent()) {
      transactions.wasCommitted(connection, record.transaction().get()).ifPresent(this::settle);
    }
    record.refuseIfUnsettled();
    Optional<Commit> earlier = record.committed(subject);
    mayDoWithout = !plan.runId().isPresent() && !earlier.isPresent();
    return earlier;
  }

  /** Commits the connection's transaction. {@code before} counts the records committed so far. */
  void commit(Connection connection, Commit commit, long before) throws SQLException {
    Optional<String> transaction = transactions.current(connection);
    announce(commit, transaction);
    try {
      connection.commit();
    } catch (SQLException e) {
      Optional<Boolean> outcome =
          SqlErrors.isRollback(e) ? Optional.of(false) : transaction.flatMap(this::askAgain);
      if (!outcome.isPresent()) {
        throw unsettled(
            Kind.UNKNOWN_OUTCOME,
            String.format(
                "The commit was not answered (%s), so %s has either the first %d records or the first %d.",
                SqlErrors.reason(e), plan.destination(), before, commit.rows()),
            e);
      }
      if (!outcome.get()) {
        settle(false);
        throw e;
      }
      run.progress.note("The connection broke during a commit, which the server had completed.");
    }
    confirm(commit);
  }

  private Optional<Boolean> askAgain(String transaction) {
    try (Session session = run.database.connect()) {
      return transactions.wasCommitted(session.connection(), transaction);
    } catch (SQLException | LadleException e) {
      // The next attempt asks once more.
      return Optional.empty();
    }
  }

  /** Blocks later attempts until the outcome is known. */
  void announce(Commit commit, Optional<String> transaction) {
    try {
      if (record != null) {
        record.committing(subject, commit, transaction);
        mayDoWithout = false;
      }
    } catch (IOException e) {
      // The write may have failed after the record appeared, which must not outlast a success.
      settle(false);
      mayDoWithout = mayDoWithout && !showsRecord();
      doWithout(e);
    }
  }

  void confirm(Commit commit) {
    if (commit.complete() && !plan.runId().isPresent()) {
      forgetIfUnnamed();
    } else {
      settle(true);
    }
  }

  void forgetIfUnnamed() {
    CommitRecord unnamed = record;
    if (unnamed == null || plan.runId().isPresent()) {
      return;
    }
    try {
      Acknowledgement.record(() -> unnamed.forget(subject));
    } catch (IOException e) {
      // So that a rerun need not ask how the commit ended.
      unnamed.settle(true, run.progress);
      throw Acknowledgement.failure(
          "All the records are committed to " + plan.destination(),
          "the same command does not write them again",
          e);
    }
  }

  private void settle(boolean committed) {
    if (record != null) {
      record.settle(committed, run.progress);
    }
  }

  /** Returns the failure of a commit that stays on record as it was announced. */
  LadleException unsettled(Kind kind, String problem, Throwable cause) {
    return record == null
        ? new LadleException(kind, problem + " Look at it before you export again.", null, cause)
        : new LadleException(kind, problem + naming(), Remedy.RESOLVE_OUTCOME, cause);
  }

  /** Returns a space and the sentence that names the record. */
  String naming() {
    return record == null ? "" : " " + record.naming();
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (record != null) {
      record.close();
    }
  }
}
