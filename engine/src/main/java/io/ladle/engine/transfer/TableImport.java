package io.ladle.engine.transfer;

import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.Report;
import io.ladle.engine.batch.BadValueException;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.Excerpt;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.SqlErrors;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.FormatSettings;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.fs.StagedDirectory;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.value.Conversion;
import io.ladle.engine.value.FileColumns;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** One table or query of an import, from its plan to its published directory. */
final class TableImport implements AutoCloseable {
  private final ImportPlan plan;
  private final Run run;
  private final LongAdder rows = new LongAdder();
  private final List<Workers.Task> copying = new ArrayList<>();
  private @Nullable StagedDirectory output;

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
          FileFormat format =
              Formats.of(
                  plan.fileType(),
                  FormatSettings.of(
                          plan.table().orElse("QueryResult"),
                          plan.text(),
                          plan.compression(),
                          plan.connections(),
                          run.configuration)
                      .with(plan.types(), source));
          List<Column> stored =
              format.isTyped()
                  ? FileColumns.inTypedFile(
                      source, plan.types(), !plan.login().timeZone().isPresent(), format::holds)
                  : FileColumns.inText(source, plan.types());
          Path target = FileSystems.qualified(plan.target(), run.configuration);
          StagedDirectory staged =
              new StagedDirectory(
                  FileSystems.of(target, run.configuration),
                  target,
                  plan.ifExists(),
                  format.extension(),
                  run.progress);
          output = staged;
          for (Query split : splits) {
            int index = copying.size();
            copying.add(
                explained(
                    reading -> {
                      try (OutputStream file = staged.create(index)) {
                        copy(selection, split, reading, format, stored, file);
                      }
                    }));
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
      FileFormat format,
      List<Column> stored,
      OutputStream file)
      throws IOException, SQLException {
    List<Column> source = DbColumn.columns(selection.columns());
    Progress progress = run.progress.of(plan.table().orElse(""));
    Losses losses = new Losses(plan.onLoss(), source, progress);
    Conversion conversion =
        Conversion.toFile(source, stored, format.isTyped(), plan.types(), losses);
    ColumnBatch batch = new ColumnBatch(source.size());
    try (BatchWriter writer = format.newWriter(file, stored, losses);
        BatchReader reader =
            run.dialect.newReader(
                connection, split, selection.columns(), plan.fetchSize(), progress)) {
      while (reader.read(batch)) {
        run.cancellation.throwIfCancelled();
        conversion.apply(batch);
        writer.write(batch);
        rows.add(batch.rows());
        progress.addRows(batch.rows());
      }
    } catch (BadValueException e) {
      throw e.in(placeOf(selection, batch, e.row()), batch, source);
    }
  }

  Report publish() {
    StagedDirectory staged = Objects.requireNonNull(output);
    try {
      return Report.of(
          staged.target().toString(), copying.size(), staged.publish(copying.size()), rows.sum());
    } catch (IOException e) {
      throw LadleException.of("Cannot write " + plan.target(), e);
    }
  }

  private Workers.Task explained(Workers.Task task) {
    return connection -> {
      try {
        task.run(connection);
      } catch (SQLException e) {
        throw SqlErrors.of("Cannot read " + plan.source(), e);
      } catch (IOException e) {
        throw LadleException.of("Cannot write " + plan.target(), e);
      }
    };
  }

  /** Names a row by its key, or failing that by its first column. */
  private String placeOf(Selection selection, ColumnBatch batch, int row) {
    int shown = Math.max(0, selection.key().map(selection.columns()::indexOf).orElse(0));
    return String.format(
        "in the row of %s where %s is %s",
        plan.source(), selection.columns().get(shown).name(), Excerpt.of(batch, row, shown));
  }

  @Override
  public void close() {
    if (output != null) {
      output.close();
    }
  }
}
