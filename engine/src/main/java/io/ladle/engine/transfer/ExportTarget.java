package io.ladle.engine.transfer;

import io.ladle.engine.LadleException;
import io.ladle.engine.Names;
import io.ladle.engine.Progress;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.db.Catalog;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Destination;
import io.ladle.engine.db.JdbcDialect;
import io.ladle.engine.db.JdbcWriter;
import io.ladle.engine.db.KeyedWriter;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.RecordSearch;
import io.ladle.engine.db.Rehearsal;
import io.ladle.engine.db.Relation;
import io.ladle.engine.db.Routine;
import io.ladle.engine.db.RowWriter;
import io.ladle.engine.db.SqlErrors;
import io.ladle.engine.db.Table;
import io.ladle.engine.plan.ExportPlan;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Where an export's rows go, and how: inserted, matched by key, staged, or passed to a procedure.
 */
final class ExportTarget {
  private final ExportPlan plan;
  private final Run run;
  private final Connection connection;
  private final List<DbColumn> columns;
  private final @Nullable Destination destination;
  private final @Nullable Routine routine;
  private final boolean rollsBack;
  private @Nullable Destination staging;

  /** {@code choose} picks from the table's columns those to fill; none means all. */
  ExportTarget(ExportPlan plan, Run run, Connection connection, UnaryOperator<List<String>> choose)
      throws SQLException {
    this.plan = plan;
    this.run = run;
    this.connection = connection;
    if (plan.procedure().isPresent()) {
      routine = Routine.find(connection, plan.procedure().get());
      columns = routine.parameters(connection, run.dialect, plan.types());
      destination = null;
      rollsBack = true;
    } else {
      routine = null;
      destination = destination(plan.table().orElseThrow(IllegalArgumentException::new), choose);
      columns = destination.columns();
      rollsBack = run.dialect.isTransactional(connection, destination.table());
    }
  }

  private Destination destination(String typed, UnaryOperator<List<String>> choose)
      throws SQLException {
    Table table = new Catalog(connection).find(typed);
    Map<String, Boolean> computed = run.dialect.columnsOf(connection, table);
    Relation relation = Relation.of(run.dialect, table, computed.keySet(), plan.types());
    List<DbColumn> chosen = relation.describe(connection, choose.apply(relation.columnNames()));
    int[] written =
        IntStream.range(0, chosen.size())
            .filter(i -> !computed.getOrDefault(chosen.get(i).name(), false))
            .toArray();
    return new Destination(table, chosen, written);
  }

  List<DbColumn> columns() {
    return columns;
  }

  boolean rollsBack() {
    return rollsBack;
  }

  String quotedName() {
    return destination == null
        ? Objects.requireNonNull(routine).quotedName()
        : destination.table().quotedName();
  }

  /** Returns false if none of these records is in the table. */
  boolean mayHold(ColumnBatch records) throws SQLException {
    if (destination == null) {
      return true;
    }
    boolean inserts = plan.updateKey().isEmpty();
    RecordSearch search =
        new RecordSearch(
            connection, destination, inserts ? destination.primaryKey(connection) : updateKey());
    return search.findsAny(records)
        || (inserts && rollsBack && wouldMiss(search, records, destination));
  }

  /** Tries whether the records can be found at all: a trigger or a policy may disguise them. */
  private boolean wouldMiss(RecordSearch search, ColumnBatch records, Destination table)
      throws SQLException {
    boolean wasEmpty = search.isTableEmpty();
    run.dialect.startWriting(connection);
    try (RowWriter writer = run.dialect.newWriter(connection, table, new Progress(line -> {}))) {
      writer.write(records, 0, records.rows());
      return wasEmpty ? search.isTableEmpty() : !search.findsAny(records);
    } catch (SQLException e) {
      if (!SqlErrors.isAboutData(e)) {
        throw e;
      }
      // The export then meets the same refusal, and names the line.
      return false;
    } finally {
      connection.rollback();
    }
  }

  RowWriter newWriter() throws SQLException {
    run.dialect.startWriting(connection);
    if (destination == null) {
      String arguments =
          columns.stream()
              .map(column -> column.mapping().placeholder())
              .collect(Collectors.joining(", ", "(", ")"));
      String call = run.dialect.callOf(Objects.requireNonNull(routine), arguments);
      return new JdbcWriter(
          connection, call, columns, IntStream.range(0, columns.size()).toArray());
    }
    return newWriter(destination);
  }

  /** Returns a writer for the table or for its stand-in. */
  RowWriter newWriter(Destination table) throws SQLException {
    return run.dialect.guard(connection, table, newTableWriter(table));
  }

  Rehearsal rehearse() throws SQLException {
    if (plan.stagingTable().isPresent() || plan.commitInterval().isPresent()) {
      run.progress.note(
          "The table cannot roll back, so all records were checked and then written in one go, with no staging table and no commit in between.");
    }
    run.dialect.startWriting(connection);
    return run.dialect.rehearse(
        connection, Objects.requireNonNull(destination), !plan.updateKey().isEmpty());
  }

  /** Comes before the first write, since it may begin a transaction of its own kind. */
  Optional<ExportValidation> newValidation() throws SQLException {
    return plan.validates()
        ? Optional.of(
            new ExportValidation(
                plan, run.dialect, connection, Objects.requireNonNull(destination), updateKey()))
        : Optional.empty();
  }

  private RowWriter newTableWriter(Destination destination) throws SQLException {
    if (plan.stagingTable().isPresent() && rollsBack) {
      staging = emptyStagingTable(plan.stagingTable().get(), destination);
      return run.dialect.guard(
          connection, staging, run.dialect.newWriter(connection, staging, run.progress));
    }
    if (plan.updateKey().isEmpty()) {
      return run.dialect.newWriter(connection, destination, run.progress);
    }
    int[] key = updateKey();
    if (!plan.insertsUnmatched()) {
      return new KeyedWriter(connection, destination, key, null, rollsBack);
    }
    Optional<RowWriter> upserter = run.dialect.newUpserter(connection, destination, key);
    return upserter.isPresent()
        ? upserter.get()
        : new KeyedWriter(
            connection,
            destination,
            key,
            run.dialect.newWriter(connection, destination, run.progress),
            rollsBack);
  }

  private int[] updateKey() {
    return plan.updateKey().stream().mapToInt(this::indexOfKey).toArray();
  }

  private int indexOfKey(String name) {
    List<String> names = Column.names(DbColumn.columns(columns));
    int index = Names.indexOf(name, names);
    if (index < 0) {
      throw LadleException.usage(
          "The key "
              + name
              + " is not among the exported columns."
              + Names.suggestion(name, names));
    }
    return index;
  }

  private Destination emptyStagingTable(String typed, Destination target) throws SQLException {
    Destination table = destination(typed, all -> Column.names(DbColumn.columns(columns)));
    String name = table.table().quotedName();
    if (name.equals(target.table().quotedName())) {
      throw LadleException.usage("The staging table is the target itself.");
    }
    if (!run.dialect.isTransactional(connection, table.table())) {
      throw LadleException.usage(
          "The staging table "
              + table.table().name()
              + " cannot roll back. Leave it out: the export is one transaction without it.");
    }
    for (int i = 0; i < columns.size(); i++) {
      Column staged = table.columns().get(i).column();
      Column wanted = columns.get(i).column();
      if (staged.type() != wanted.type() || staged.scale() < wanted.scale()) {
        throw LadleException.usage(
            "Column "
                + staged.name()
                + " has another type in the staging table than in the target.");
      }
    }
    if (!Arrays.stream(target.written()).allMatch(i -> ArrayUtils.contains(table.written(), i))) {
      throw LadleException.usage("The staging table computes a column that the target stores.");
    }
    if (plan.clearsStagingTable()) {
      execute("DELETE FROM " + name);
    } else if (JdbcDialect.count(connection, new Query("SELECT 1 AS one FROM " + name)) > 0) {
      throw LadleException.usage(
          "The staging table " + table.table().name() + " is not empty.",
          Remedy.CLEAR_STAGING_TABLE);
    }
    return table;
  }

  /** Does what is left before the commit. */
  void finish(long rows) throws SQLException {
    if (staging != null && destination != null) {
      String from = staging.table().quotedName();
      long moved =
          execute(
              run.dialect.insertSelect(
                  destination,
                  "SELECT " + staging.join(destination.written(), "%s", ", ") + " FROM " + from));
      if (moved != rows || execute("DELETE FROM " + from) != rows) {
        throw new SQLException(
            String.format(
                "%d rows were staged and %d moved. Something else changed the staging table, or a trigger kept rows out",
                rows, moved),
            "40000");
      }
    }
  }

  private long execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return statement.executeUpdate(sql);
    }
  }
}
