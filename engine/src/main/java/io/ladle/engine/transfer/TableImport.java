package io.ladle.engine.transfer;

import io.ladle.engine.Background;
import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.Report;
import io.ladle.engine.batch.BadValueException;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.SqlErrors;
import io.ladle.engine.hive.HiveOutput;
import io.ladle.engine.output.DirectoryOutput;
import io.ladle.engine.output.Output;
import io.ladle.engine.plan.ImportPlan;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** One table or query of an import, from its plan to its published directory. */
final class TableImport implements AutoCloseable {
  private final ImportPlan plan;
  private final Run run;
  private final LongAdder rows = new LongAdder();
  private final List<Workers.Task> copying = new ArrayList<>();
  private @Nullable Output output;

  TableImport(ImportPlan plan, Run run) {
    this.plan = plan;
    this.run = run;
  }

  /** Returns the task that finds the columns and the splits, once {@code fileSystem} is open. */
  Workers.Task resolving(Background<?> fileSystem) {
    return explained(
        connection -> {
          Selection selection = new Selection(plan, run.dialect, connection);
          List<Query> splits = new SplitPlanner(plan, selection, run, connection).plan();
          fileSystem.get();
          List<Column> source = DbColumn.columns(selection.columns());
          Progress progress = run.progress.of(plan.table().orElse(""));
          Output opened =
              plan.hive().isPresent()
                  ? new HiveOutput(
                      plan,
                      Optional.empty(),
                      source,
                      selection.comments(connection),
                      run.hive,
                      run.configuration,
                      progress)
                  : new DirectoryOutput(
                      plan, source, Optional.empty(), run.configuration, progress);
          output = opened;
          for (int i = 0; i < splits.size() && opened.wantsRows(); i++) {
            int index = i;
            copying.add(
                explained(
                    reading ->
                        copy(
                            selection,
                            splits.get(index),
                            reading,
                            opened.newWriter(index),
                            progress)));
          }
        });
  }

  /** Returns a task for each split. */
  List<Workers.Task> copying() {
    return copying;
  }

  private void copy(
      Selection selection,
      Query split,
      Connection connection,
      BatchWriter writer,
      Progress progress)
      throws IOException, SQLException {
    ColumnBatch batch = new ColumnBatch(selection.columns().size());
    boolean complete = false;
    try (BatchReader reader =
        run.dialect.newReader(connection, split, selection.columns(), plan.fetchSize(), progress)) {
      while (reader.read(batch)) {
        run.cancellation.throwIfCancelled();
        writer.write(batch);
        rows.add(batch.rows());
        progress.addRows(batch.rows());
      }
      complete = true;
    } catch (BadValueException e) {
      // A row is named by its key, or failing that by its first column.
      int shown = Math.max(0, selection.key().map(selection.columns()::indexOf).orElse(0));
      throw e.in(plan.source(), shown, batch, DbColumn.columns(selection.columns()));
    } finally {
      if (!complete) {
        org.apache.hadoop.io.IOUtils.closeStream(writer::abandon);
      }
    }
    writer.close();
  }

  Report publish() {
    try {
      return Objects.requireNonNull(output).publish(rows.sum());
    } catch (IOException e) {
      throw LadleException.of("Cannot write " + plan.destination(), e);
    }
  }

  private Workers.Task explained(Workers.Task task) {
    return connection -> {
      try {
        task.run(connection);
      } catch (SQLException e) {
        throw SqlErrors.of("Cannot read " + plan.source(), e);
      } catch (IOException e) {
        throw LadleException.of("Cannot write " + plan.destination(), e);
      }
    };
  }

  @Override
  public void close() {
    if (output != null) {
      output.close();
    }
  }
}
