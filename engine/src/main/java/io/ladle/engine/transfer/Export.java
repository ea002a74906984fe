package io.ladle.engine.transfer;

import io.ladle.engine.Cancellation;
import io.ladle.engine.LadleException;
import io.ladle.engine.LadleException.Kind;
import io.ladle.engine.Progress;
import io.ladle.engine.Report;
import io.ladle.engine.batch.BadValueException;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.db.Catalog;
import io.ladle.engine.db.Database;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Dialect;
import io.ladle.engine.db.Relation;
import io.ladle.engine.db.RowWriter;
import io.ladle.engine.db.Session;
import io.ladle.engine.db.SqlErrors;
import io.ladle.engine.db.Table;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.text.DelimitedText;
import io.ladle.engine.fs.FileSystems;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.engine.value.ValueParser;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** One export: every file into one table, in one transaction. */
final class Export {
  private final ExportPlan plan;
  private final Database database;
  private final Configuration configuration;
  private final Progress progress;
  private final Cancellation cancellation;

  Export(
      ExportPlan plan,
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
    Background<Path> opening =
        new Background<>(() -> FileSystems.qualified(plan.source(), configuration));
    try (Session session = database.connect()) {
      Table table = new Catalog(session.connection()).find(plan.table());
      Path source = opening.get();
      List<InputFile> files = InputFile.under(source, configuration);
      load(session.connection(), table, files);
      commit(session.connection(), table);
      long bytes = files.stream().mapToLong(InputFile::length).sum();
      return Report.of(source.toString(), files.size(), bytes, progress);
    } catch (SQLException e) {
      throw SqlErrors.of("Cannot write table " + plan.table(), e);
    } catch (IOException e) {
      throw LadleException.of("Cannot read " + plan.source(), e);
    }
  }

  private void load(Connection connection, Table table, List<InputFile> files)
      throws IOException, SQLException {
    Dialect dialect = database.dialect();
    if (!dialect.isTransactional(connection, table)) {
      throw LadleException.usage(
          "Table "
              + table.name()
              + " cannot roll back, so a failure would leave part of the rows in it. Give it a"
              + " storage engine with transactions, such as InnoDB.");
    }
    FileFormat format = new DelimitedText(plan.text(), Optional.empty(), configuration);
    Map<String, Boolean> computed = dialect.columnsOf(connection, table);
    List<DbColumn> targets =
        Relation.of(dialect, table, computed.keySet())
            .describe(connection, columnNames(format, files));
    int[] inserted =
        IntStream.range(0, targets.size())
            .filter(column -> !computed.getOrDefault(targets.get(column).name(), false))
            .toArray();
    dialect.timeZoneNote(connection).ifPresent(progress::note);

    List<Column> columns = DbColumn.columns(targets);
    try (RowWriter writer = dialect.newWriter(connection, table, targets, inserted, progress)) {
      BatchLoader loader = new BatchLoader(connection, table, writer, columns);
      ValueParser parser = new ValueParser(columns, new Losses(plan.onLoss(), columns, progress));
      for (InputFile file : files) {
        if (plan.columns().isEmpty()) {
          refuseFurtherColumns(format.columnNames(file), columns, file);
        }
        try (BatchReader reader = format.newReader(file, columns)) {
          loadFile(reader, parser, loader, file, columns);
        }
      }
    }
  }

  private List<String> columnNames(FileFormat format, List<InputFile> files) throws IOException {
    return plan.columns().isEmpty() && !files.isEmpty()
        ? format.columnNames(files.get(0))
        : plan.columns();
  }

  private static void refuseFurtherColumns(
      List<String> names, List<Column> columns, InputFile file) {
    if (names.size() > columns.size()) {
      throw LadleException.data(
          file + " has columns that the first file lacks: " + String.join(", ", names) + ".", null);
    }
  }

  /** Reads and checks the next batch while the database takes the one before. */
  private void loadFile(
      BatchReader reader,
      ValueParser parser,
      BatchLoader loader,
      InputFile file,
      List<Column> columns)
      throws IOException, SQLException {
    Function<ColumnBatch, Background<Boolean>> readInto =
        batch ->
            new Background<>(
                () -> {
                  boolean more = reader.read(batch);
                  try {
                    parser.parse(batch);
                  } catch (BadValueException e) {
                    throw e.in(BatchLoader.placeOf(file, batch, e.row()), batch, columns);
                  }
                  return more;
                });
    ColumnBatch[] batches = {new ColumnBatch(columns.size()), new ColumnBatch(columns.size())};
    boolean more = readInto.apply(batches[0]).get();
    for (int turn = 0; more; turn ^= 1) {
      try (Background<Boolean> next = readInto.apply(batches[turn ^ 1])) {
        cancellation.throwIfCancelled();
        loader.load(batches[turn], file);
        progress.addRows(batches[turn].rows());
        more = next.get();
      }
    }
  }

  private void commit(Connection connection, Table table) throws SQLException {
    cancellation.startPublishing();
    try {
      connection.commit();
    } catch (SQLException e) {
      if (SqlErrors.isRollback(e)) {
        throw e;
      }
      throw new LadleException(
          Kind.UNKNOWN_OUTCOME,
          String.format(
              "Table %s has either all %d rows or none: the commit was not answered (%s). Look at"
                  + " the table before you export again.",
              table.name(), progress.rows(), SqlErrors.reason(e)),
          null,
          e);
    }
  }
}
