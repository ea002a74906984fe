package io.ladle.engine.transfer;

import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.Remedy;
import io.ladle.engine.Report;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.RowHash;
import io.ladle.engine.db.JdbcDialect;
import io.ladle.engine.db.Query;
import io.ladle.engine.fs.PublishedFile;
import io.ladle.engine.output.Ledger;
import io.ladle.engine.output.Output;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.Increment;
import io.ladle.engine.state.Bound;
import io.ladle.engine.state.Check;
import io.ladle.engine.state.TakenRows;
import io.ladle.engine.state.Watermark;
import io.ladle.engine.state.Window;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/**
 * An import's window on its source. Rows may share the value at either end, so those are read apart
 * from the rest and told from each other by their hashes.
 */
final class IncrementalLoad implements AutoCloseable {
  private final Selection source;
  private final CheckColumn check;
  private final Watermark watermark;
  private final Window window;
  private final boolean rowsChange;
  private final boolean merges;
  private final long earlierRows;
  private final List<Chunk> edges = new ArrayList<>();
  private boolean published;

  IncrementalLoad(ImportPlan plan, Selection source, Run run, Connection connection)
      throws IOException, SQLException {
    this.source = source;
    Increment increment = plan.increment().orElseThrow(IllegalArgumentException::new);
    rowsChange = increment.mode() == Increment.Mode.LAST_MODIFIED;
    merges = !plan.mergeKey().isEmpty();
    check = new CheckColumn(increment, source, connection);
    try {
      watermark =
          new Watermark(plan, asked(plan, run, connection), run.configuration, run.progress);
    } catch (IOException e) {
      throw new LadleException(
          LadleException.Kind.RETRYABLE,
          "Cannot use the state directory: " + LadleException.firstLine(e),
          Remedy.CHECK_STATE_DIRECTORY,
          e);
    }
    window = watermark.window();
    earlierRows = window.rows;
    try {
      if (watermark.isReplay()) {
        run.progress.note("This run had its window before, and took the same one again.");
      } else {
        Optional<String> end = new WindowEnd(plan, source, check, run, connection).find(window);
        if (end.isPresent()) {
          window.to = Bound.of(end, Optional.of(new TakenRows()).filter(rows -> !check.isUnique));
        }
        noteUnreachableRows(connection, run.progress);
        noteDoubtfulTimes(plan, run, connection);
      }
      addEdges(connection);
    } catch (IOException | SQLException | RuntimeException e) {
      watermark.close();
      throw e;
    }
  }

  private Check asked(ImportPlan plan, Run run, Connection connection) {
    return new Check() {
      @Override
      public String name() {
        return check.column.name();
      }

      @Override
      public String zone() {
        return check.type() == DataType.INSTANT ? plan.login().timeZone().orElse("UTC") : "";
      }

      @Override
      public Optional<String> spelled(String typed) {
        return check.spelled(typed);
      }

      @Override
      public TakenRows rowsAt(String value) throws IOException, SQLException {
        TakenRows rows = new TakenRows();
        RowHash hash = newHash();
        ColumnBatch batch = new ColumnBatch(source.columns().size());
        try (BatchReader reader =
            run.dialect.newReader(
                connection,
                source.rows(check.is("=", value)),
                source.columns(),
                plan.fetchSize(),
                run.progress.tentative())) {
          while (reader.read(batch)) {
            run.cancellation.throwIfCancelled();
            IntStream.range(0, batch.rows()).forEach(row -> rows.add(hash.of(batch, row)));
          }
        }
        return rows;
      }

      @Override
      public boolean countsRows() {
        return IncrementalLoad.this.countsRows();
      }
    };
  }

  private boolean moves() {
    return !window.to.value().equals(window.from.value());
  }

  private void noteUnreachableRows(Connection connection, Progress progress) throws SQLException {
    boolean readsNulls = !window.from.value().isPresent() && (moves() || window.top.isPresent());
    long nulls =
        readsNulls || check.isUnique || check.column.column().required()
            ? 0
            : count(connection, check.is("IS NULL"));
    if (nulls > 0) {
      progress.note(
          String.format(
              "%d rows have NULL in the check column %s. Only a load's first window takes such rows.",
              nulls, check.column.name()));
    }
  }

  private void noteDoubtfulTimes(ImportPlan plan, Run run, Connection connection)
      throws SQLException {
    if (check.type() == DataType.INSTANT
        && !plan.login().timeZone().isPresent()
        && window.from.value().isPresent()
        && !window.from.taken().isPresent()
        && run.dialect.timeZoneNote(connection).isPresent()) {
      run.progress.note(
          "The last value "
              + window.from.value().get()
              + " was read as UTC. One of Sqoop's is in the server's zone.");
    }
    if (!rowsChange
        && check.type().isTemporal()
        && count(connection, check.is("> " + run.dialect.lateCommits().latestStamp(check.type())))
            > 0) {
      run.progress.note(
          "The check column "
              + check.column.name()
              + " has values in the future. No row below them will be taken.");
    }
  }

  private long count(Connection connection, Query condition) throws SQLException {
    return JdbcDialect.count(connection, source.where(condition).select("1 AS ladle_row"));
  }

  /** Returns the rows between the edges. */
  Selection interior() {
    Optional<String> top = window.top.isPresent() ? window.top : window.to.value();
    if (top.equals(window.from.value())) {
      return source.where(new Query("1 = 0"));
    }
    boolean hasEdge = !window.top.isPresent() && window.to.taken().isPresent();
    Query before = check.is(hasEdge ? "<" : "<=", top.orElseThrow(IllegalStateException::new));
    return window.from.value().isPresent()
        ? source.where(check.is(">", window.from.value().get())).where(before)
        : source.where(before.around("", " OR " + check.is("IS NULL")));
  }

  List<Chunk> edges() {
    return edges;
  }

  private void addEdges(Connection connection) throws SQLException {
    Optional<LongPredicate> isNew = newAtStart(connection);
    if (moves()) {
      isNew.ifPresent(test -> addEdge(window.from, test));
      if (window.to.taken().isPresent() && !window.top.isPresent()) {
        addEdge(
            window.to,
            watermark.isReplay() && hasNoMoreRows(connection, window.to)
                ? hash -> true
                : belongsAtEnd());
      }
    } else if (isNew.isPresent()) {
      if (!watermark.isReplay()) {
        window.to = Bound.of(window.from.value(), Optional.of(new TakenRows()));
      }
      addEdge(window.from, belongsAtEnd().and(isNew.get()));
    }
  }

  /** Returns nothing if no row at the start is to be read. */
  private Optional<LongPredicate> newAtStart(Connection connection) throws SQLException {
    TakenRows taken = window.from.taken().orElse(null);
    if (!window.from.value().isPresent()
        || (taken == null && !rowsChange)
        || hasNoMoreRows(connection, window.from)) {
      return Optional.empty();
    }
    if (taken != null && taken.areRemembered()) {
      return Optional.of(taken.ticks().negate());
    }
    if (taken == null || merges) {
      return Optional.of(hash -> true);
    }
    String value = window.from.value().get();
    long now = count(connection, check.is("=", value));
    if (now > taken.count()) {
      throw LadleException.data(
          String.format(
              "%d rows have %s = %s, and %d of them were imported. Ladle tells apart at most %d rows that share a value.",
              now, check.column.name(), value, taken.count(), TakenRows.MOST_REMEMBERED),
          Remedy.CHOOSE_CHECK_COLUMN);
    }
    return Optional.empty();
  }

  /** See {@link Check#countsRows}. */
  private boolean countsRows() {
    return !rowsChange && !source.selectsPrimaryKey();
  }

  private boolean hasNoMoreRows(Connection connection, Bound bound) throws SQLException {
    return countsRows()
        && bound.value().isPresent()
        && bound.taken().isPresent()
        && count(connection, check.is("=", bound.value().get())) == bound.taken().get().count();
  }

  /** A replay must leave out the rows that came later, which are the next window's. */
  private LongPredicate belongsAtEnd() {
    TakenRows taken = window.to.taken().orElseGet(TakenRows::new);
    if (watermark.isReplay()) {
      return taken.areRemembered() ? taken.ticks() : hash -> true;
    }
    return hash -> {
      taken.add(hash);
      return true;
    };
  }

  private RowHash newHash() {
    // A row may change twice within one tick of its stamp.
    return rowsChange ? source.contentHash() : source.identityHash();
  }

  private void addEdge(Bound bound, LongPredicate wanted) {
    RowHash hash = newHash();
    edges.add(
        new Chunk(
            source.rows(check.is("=", bound.value().orElseThrow(IllegalStateException::new))),
            batch -> batch.retainRows(row -> wanted.test(hash.of(batch, row)))));
  }

  Ledger ledger() {
    return new Ledger() {
      @Override
      public List<PublishedFile> superseded() {
        return watermark.superseded();
      }

      @Override
      public List<PublishedFile> unregistered() {
        return watermark.unregistered();
      }

      @Override
      public OptionalLong earlierRows() {
        return watermark.isReplay() ? OptionalLong.of(earlierRows) : OptionalLong.empty();
      }

      @Override
      public boolean expectsBase() {
        return watermark.expectsBase();
      }

      @Override
      public void committing(List<PublishedFile> files) throws IOException {
        watermark.committing(Optional.of(files));
      }

      @Override
      public void committingUnseen() throws IOException {
        watermark.committing(Optional.empty());
      }
    };
  }

  Report publish(Output output, long rows) throws IOException {
    window.rows = rows;
    try {
      Report report = output.publish(rows);
      published = true;
      return report.withLastValue(window.to.value());
    } catch (LadleException e) {
      if (!e.kind().mayHaveChangedData()) {
        watermark.settle(false);
      }
      throw e;
    }
  }

  /** Moves the watermark as late as can be: until then, a caller who asks again repeats nothing. */
  @Override
  public void close() {
    try (Watermark closing = watermark) {
      if (published) {
        closing.settle(true);
      }
    }
  }
}
