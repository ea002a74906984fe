package io.ladle.engine.transfer;

import io.ladle.engine.Background;
import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.Report;
import io.ladle.engine.Throttle;
import io.ladle.engine.batch.BadValueException;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.JdbcDialect;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.Source;
import io.ladle.engine.db.SqlErrors;
import io.ladle.engine.hive.HiveOutput;
import io.ladle.engine.hive.HiveTrial;
import io.ladle.engine.output.DirectoryOutput;
import io.ladle.engine.output.Ledger;
import io.ladle.engine.output.Output;
import io.ladle.engine.output.TrialOutput;
import io.ladle.engine.plan.ImportPlan;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One table or query of an import, from its plan to its published directory. */
final class TableImport implements AutoCloseable {
  private final ImportPlan plan;
  private final Run run;
  private final Throttle throttle;
  private final Progress progress;
  private final LongAdder rows = new LongAdder();

  /** The rows of {@link #selection}, and what the database counts for them. */
  private final LongAdder selected = new LongAdder();

  private volatile OptionalLong counted = OptionalLong.empty();
  private @Nullable Selection source;
  private @Nullable Selection selection;
  private List<Query> ranges = Collections.emptyList();
  private List<Chunk> edges = Collections.emptyList();
  private @Nullable IncrementalLoad increment;
  private @Nullable Output output;
  private @Nullable Writers writers;

  TableImport(ImportPlan plan, Run run, Throttle throttle) {
    this.plan = plan;
    this.run = run;
    this.throttle = throttle;
    progress = run.progress.of(plan.table().orElse(""));
  }

  /** Returns the task that finds the columns and the chunks, once {@code fileSystem} is open. */
  Workers.Task resolving(Background<?> fileSystem) {
    return explained(
        connection -> {
          Selection found =
              new Selection(plan, run.dialect, connection).bounded(plan, connection, progress);
          source = found;
          Optional<Ledger> ledger = Optional.empty();
          if (plan.increment().isPresent()) {
            increment = new IncrementalLoad(plan, found, run, connection);
            ledger = Optional.of(increment.ledger());
            edges = increment.edges();
            found = increment.interior();
          }
          selection = found;
          ranges = new SplitPlanner(plan, found, run, connection).plan();
          fileSystem.get();
          output = outputFor(found, ledger, connection);
        });
  }

  private Output outputFor(Selection rows, Optional<Ledger> ledger, Connection connection)
      throws IOException, SQLException {
    List<Column> columns = DbColumn.columns(rows.columns());
    if (!plan.hive().isPresent()) {
      return plan.isTrial()
          ? TrialOutput.ofDirectory(plan, columns, run.configuration, progress)
          : new DirectoryOutput(plan, columns, ledger, run.configuration, progress);
    }
    return plan.isTrial()
        ? HiveTrial.of(plan, columns, run.hive, run.configuration, progress)
        : new HiveOutput(
            plan,
            ledger,
            columns,
            rows.comments(connection),
            run.hive,
            run.configuration,
            progress);
  }

  boolean wantsRows() {
    return Objects.requireNonNull(output).wantsRows();
  }

  Source source() {
    return Objects.requireNonNull(source);
  }

  /** Returns how many connections it can keep busy. */
  int width() {
    return ranges.size();
  }

  int statements() {
    return ranges.size() + edges.size();
  }

  /** Gives up the chunks, for want of a snapshot. */
  void uncut() {
    ranges = Collections.singletonList(Objects.requireNonNull(selection).all());
  }

  /** Returns a task for each chunk. With {@code redo}, each can be run again after a failure. */
  List<Workers.Task> copying(int threads, boolean redo, boolean inSnapshot) {
    Selection all = Objects.requireNonNull(selection);
    Writers lent =
        new Writers(Objects.requireNonNull(output), statements(), Math.min(threads, width()));
    writers = lent;
    List<Chunk> chunks =
        ranges.stream()
            .map(range -> new Chunk(range, batch -> selected.add(batch.rows())))
            .collect(Collectors.toList());
    chunks.addAll(edges);
    List<Workers.Task> tasks = new ArrayList<>();
    for (Chunk chunk : chunks) {
      tasks.add(explained(connection -> copy(all, chunk, connection, lent, redo)));
    }
    if (plan.validates() && inSnapshot && width() > 1) {
      tasks.add(
          explained(
              connection ->
                  counted =
                      OptionalLong.of(
                          JdbcDialect.count(connection, all.select("1 AS ladle_row")))));
    }
    return tasks;
  }

  private void copy(Selection all, Chunk chunk, Connection connection, Writers lent, boolean redo)
      throws IOException, SQLException {
    ColumnBatch batch = new ColumnBatch(all.columns().size());
    // Only the attempt that gets to the end has seen every value once.
    Progress attempt = progress.tentative();
    Writers.Slot writer = lent.borrow();
    boolean complete = false;
    try {
      BatchReader whole =
          run.dialect.newReader(connection, chunk.query, all.columns(), plan.fetchSize(), attempt);
      try (BatchReader reader = redo ? chunk.resuming(whole, all.identityHash()) : whole) {
        while (reader.read(batch)) {
          run.cancellation.throwIfCancelled();
          throttle.pass(batch.rows());
          chunk.filter.accept(batch);
          if (batch.rows() > 0) {
            rows.add(batch.rows());
            progress.addRows(batch.rows());
            writer.write(batch);
          }
        }
      }
      complete = true;
    } catch (BadValueException e) {
      // A row is named by its key, or failing that by its first column.
      int shown = all.key().isEmpty() ? 0 : Math.max(0, all.columns().indexOf(all.key().get(0)));
      throw e.in(plan.source(), shown, batch, DbColumn.columns(all.columns()));
    } finally {
      writer.giveBack(complete);
    }
    progress.keep(attempt);
  }

  /** The digests show that what was read was written; this, that the chunks left nothing out. */
  void checkCount() {
    if (counted.isPresent() && counted.getAsLong() != selected.sum()) {
      throw LadleException.data(
          String.format(
              "Validation failed: the database counts %d rows for %s, and %d were read. Nothing was published.",
              counted.getAsLong(), plan.source(), selected.sum()),
          null);
    }
  }

  /** Validates and merges, while a failure or a signal still leaves every table as it was. */
  void prepare() {
    try {
      Objects.requireNonNull(output).prepare(rows.sum(), run.cancellation);
    } catch (IOException e) {
      throw LadleException.of("Cannot write " + plan.destination(), e);
    }
  }

  Report publish() {
    Output staged = Objects.requireNonNull(output);
    try {
      return increment == null ? staged.publish(rows.sum()) : increment.publish(staged, rows.sum());
    } catch (IOException e) {
      throw LadleException.of("Cannot write " + plan.destination(), e);
    }
  }

  private Workers.Task explained(Workers.Task task) {
    return connection -> {
      try {
        task.run(connection);
      } catch (SQLException e) {
        if (SqlErrors.isDropped(e)) {
          throw e;
        }
        throw SqlErrors.of("Cannot read " + plan.source(), e);
      } catch (IOException e) {
        throw LadleException.of("Cannot write " + plan.destination(), e);
      }
    };
  }

  @Override
  public void close() {
    if (writers != null) {
      writers.close();
    }
    if (output != null) {
      output.close();
    }
    if (increment != null) {
      increment.close();
    }
  }
}
