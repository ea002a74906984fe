package io.ladle.engine.transfer;

import io.ladle.engine.Cancellation;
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
import io.ladle.engine.db.Database;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Dialect;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.Session;
import io.ladle.engine.db.SqlErrors;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.text.DelimitedText;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.fs.StagedDirectory;
import io.ladle.engine.plan.ImportPlan;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.SQLException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** One import: resolve, copy each split into a staged file, publish. */
final class Import {
  private final ImportPlan plan;
  private final Database database;
  private final Configuration configuration;
  private final Progress progress;
  private final Cancellation cancellation;

  Import(
      ImportPlan plan,
      Database database,
      Configuration configuration,
      Progress progress,
      Cancellation cancellation) {
    this.plan = plan;
    this.database = database;
    this.configuration = configuration;
    this.progress = progress;
    this.cancellation = cancellation;
  }

  Report run() {
    Background<Path> target =
        new Background<>(() -> FileSystems.qualified(plan.target(), configuration));
    try (Session session = database.connect()) {
      Selection selection = new Selection(plan, database.dialect(), session.connection());
      return copy(selection, session, target.get());
    } catch (SQLException e) {
      throw SqlErrors.of("Cannot read " + source(), e);
    } catch (IOException e) {
      throw LadleException.of("Cannot write " + plan.target(), e);
    }
  }

  private Report copy(Selection selection, Session session, Path target)
      throws IOException, SQLException {
    Dialect dialect = database.dialect();
    FileFormat format = new DelimitedText(plan.text(), plan.compression(), configuration);
    FileSystem system = FileSystems.of(target, configuration);
    List<Query> splits;
    long bytes;
    try (StagedDirectory output =
        new StagedDirectory(system, target, plan.ifExists(), format.extension(), progress)) {
      dialect.timeZoneNote(session.connection()).ifPresent(progress::note);
      splits =
          new SplitPlanner(selection, dialect, session.connection())
              .plan(plan.connections(), progress);
      ThreadRunner.run(
          splits.size(),
          index -> {
            // The connection that planned also reads the first split.
            try (Session own = index == 0 ? null : database.connect();
                OutputStream file = output.create(index)) {
              copySplit(selection, splits.get(index), own == null ? session : own, format, file);
            }
          },
          cancellation);
      cancellation.startPublishing();
      bytes = output.publish(splits.size());
    }
    return Report.of(target.toString(), splits.size(), bytes, progress);
  }

  private void copySplit(
      Selection selection, Query split, Session session, FileFormat format, OutputStream file)
      throws IOException, SQLException {
    List<Column> columns = DbColumn.columns(selection.columns());
    ColumnBatch batch = new ColumnBatch(columns.size());
    try (BatchWriter writer =
            format.newWriter(file, columns, new Losses(plan.onLoss(), columns, progress));
        BatchReader reader =
            database
                .dialect()
                .newReader(session.connection(), split, selection.columns(), progress)) {
      while (reader.read(batch)) {
        cancellation.throwIfCancelled();
        writer.write(batch);
        progress.addRows(batch.rows());
      }
    } catch (BadValueException e) {
      throw e.in(placeOf(selection, batch, e.row()), batch, columns);
    }
  }

  /** Names a row by its key, or failing that by its first column. */
  private String placeOf(Selection selection, ColumnBatch batch, int row) {
    int shown = Math.max(0, selection.key().map(selection.columns()::indexOf).orElse(0));
    return String.format(
        "in the row of %s where %s is %s",
        source(), selection.columns().get(shown).name(), Excerpt.of(batch, row, shown));
  }

  private String source() {
    return plan.table().map(table -> "table " + table).orElse("the query");
  }
}
