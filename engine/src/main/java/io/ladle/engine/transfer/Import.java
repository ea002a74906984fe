package io.ladle.engine.transfer;

import io.ladle.engine.Background;
import io.ladle.engine.Consistency;
import io.ladle.engine.LadleException;
import io.ladle.engine.Report;
import io.ladle.engine.Throttle;
import io.ladle.engine.db.Snapshots;
import io.ladle.engine.db.Source;
import io.ladle.engine.db.SqlErrors;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.plan.ImportPlan;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.Path;

/** The import of one or more tables: resolve all, copy all chunks, and only then publish. */
final class Import implements AutoCloseable {
  private static final int MOST_READS = 3;

  /** Its login and its rules for connections hold for all. */
  private final ImportPlan first;

  private final Run run;
  private final List<TableImport> tables;
  private final Connections connections;
  private Consistency consistency = Consistency.SNAPSHOT;
  private boolean shared;

  private Import(List<ImportPlan> plans, Run run) {
    this.run = run;
    first = plans.get(0);
    Throttle throttle = new Throttle(first.rowsPerSecond(), run.cancellation);
    tables =
        plans.stream()
            .map(plan -> new TableImport(plan, run, throttle))
            .collect(Collectors.toList());
    connections = new Connections(run);
  }

  static List<Report> run(List<ImportPlan> plans, Run run) {
    ImportPlan first = plans.get(0);
    Background<Path> opening =
        new Background<>(() -> FileSystems.qualified(first.target(), run.configuration));
    if (first.hive().isPresent()) {
      // Beside the database's login. A failure comes again when the table is looked for.
      new Background<>(run.hive::connection);
    }
    for (int read = 1; ; read++) {
      try (Import attempt = new Import(plans, run)) {
        attempt.resolve(opening);
        attempt.copy();
        attempt.tables.forEach(TableImport::prepare);
        run.cancellation.startPublishing();
        return attempt.publish();
      } catch (SQLException e) {
        run.cancellation.throwIfCancelled();
        if (!SqlErrors.isDropped(e) || read == MOST_READS) {
          throw SqlErrors.of(
              "Cannot read " + (plans.size() == 1 ? first.source() : "from " + first.login()), e);
        }
        run.progress.startAgain();
        run.progress.note(
            "The read started again: " + StringUtils.removeEnd(SqlErrors.reason(e), ".") + ".");
      } catch (IOException e) {
        throw LadleException.of("Cannot write " + first.destination(), e);
      }
    }
  }

  private void resolve(Background<Path> fileSystem) throws IOException, SQLException {
    List<Workers.Task> tasks = new ArrayList<>();
    tasks.add(connection -> run.dialect.timeZoneNote(connection).ifPresent(run.progress::note));
    tables.forEach(table -> tasks.add(table.resolving(fileSystem)));
    new Workers(run, connections, tasks, false).run(Math.min(first.connections(), tables.size()));
  }

  private void copy() throws IOException, SQLException {
    List<TableImport> reading =
        tables.stream().filter(TableImport::wantsRows).collect(Collectors.toList());
    int threads =
        Math.min(first.connections(), reading.stream().mapToInt(TableImport::width).sum());
    if (reading.stream().mapToInt(TableImport::statements).sum() > 1) {
      if (first.sharesSnapshot()) {
        threads = share(reading, threads);
      }
      if (!shared) {
        consistency =
            reading.stream().allMatch(table -> table.statements() == 1)
                ? Consistency.PER_TABLE
                : Consistency.NONE;
        // One statement is one moment.
        consistency =
            reading.size() == 1 && consistency == Consistency.PER_TABLE
                ? Consistency.SNAPSHOT
                : consistency;
      }
    }
    if (first.login().readsUncommitted()) {
      consistency = Consistency.NONE;
    }
    // At another moment, the rest of a statement would not belong with its first rows.
    boolean redo = shared || consistency == Consistency.NONE;
    List<Workers.Task> tasks = new ArrayList<>();
    for (TableImport table : reading) {
      tasks.addAll(table.copying(threads, redo, shared));
    }
    new Workers(run, connections, tasks, redo).run(threads);
    reading.forEach(TableImport::checkCount);
    // Publishing may take long, and the source should not keep old rows for that.
    connections.close();
  }

  /** Returns how many connections are to read. */
  private int share(List<TableImport> reading, int wanted) throws IOException, SQLException {
    if (run.dialect.snapshots().equals(Snapshots.NONE)) {
      return wanted;
    }
    List<Source> sources = reading.stream().map(TableImport::source).collect(Collectors.toList());
    String reason = "";
    for (int count : wanted > 1 ? new int[] {wanted, 1} : new int[] {1}) {
      try {
        int readers = connections.share(count, sources);
        shared = true;
        if (count < wanted) {
          run.progress.note(
              "One connection read all the rows, so that they show one moment: " + reason + ".");
        }
        return readers;
      } catch (Snapshots.Unavailable e) {
        reason = String.valueOf(e.getMessage());
        reading.forEach(TableImport::uncut);
      }
    }
    run.progress.note("No table was read on several connections: " + reason + ".");
    return Math.min(wanted, reading.size());
  }

  private List<Report> publish() {
    List<Report> reports = new ArrayList<>();
    for (TableImport table : tables) {
      try {
        reports.add(table.publish().withConsistency(Optional.of(consistency)));
      } catch (LadleException e) {
        if (reports.isEmpty()) {
          throw e;
        }
        throw new LadleException(
            LadleException.Kind.PARTLY_DONE,
            String.format(
                "The first %d of %d tables, by name, are published, and the others are not. %s",
                reports.size(), tables.size(), e.getMessage()),
            null,
            e);
      }
    }
    return reports;
  }

  @Override
  public void close() {
    connections.close();
    LadleException failure = null;
    for (TableImport table : tables) {
      try {
        table.close();
      } catch (LadleException e) {
        failure = e;
      }
    }
    if (failure != null && tables.size() > 1) {
      throw new LadleException(
          LadleException.Kind.PARTLY_DONE,
          failure.getMessage() + " The other tables are finished, and would get their rows again.",
          null,
          failure);
    } else if (failure != null) {
      throw failure;
    }
  }
}
