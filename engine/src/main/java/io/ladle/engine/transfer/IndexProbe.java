package io.ladle.engine.transfer;

import io.ladle.engine.batch.DataType;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Dialect;
import io.ladle.engine.db.Query;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Finds cuts without reading the rows: it halves the largest range again and again, by looking into
 * the key's index. A gap or an outlier costs one step, and a heavy value is cut by the next column.
 */
final class IndexProbe {
  private final Selection selection;
  private final List<DbColumn> key;
  private final Dialect dialect;
  private final Connection connection;

  IndexProbe(Selection selection, List<DbColumn> key, Dialect dialect, Connection connection) {
    this.selection = selection;
    this.key = key;
    this.dialect = dialect;
    this.connection = connection;
  }

  private static final class Range {
    final Cut start;
    final Optional<Cut> end;
    long rows;
    boolean divisible = true;

    Range(Cut start, Optional<Cut> end) {
      this.start = start;
      this.end = end;
    }

    Query condition() {
      Query onward = start.onward().around("(", ")");
      return end.isPresent() ? onward.and(end.get().before()) : onward;
    }
  }

  /**
   * Returns cuts that the database has shown to rise, for about {@code count} ranges of like size,
   * or for no more if {@code exact}.
   */
  List<Cut> cuts(int count, boolean exact) throws SQLException {
    List<Range> ranges = new ArrayList<>();
    Optional<Cut> first = find(isValue(), "", 0);
    if (!first.isPresent()) {
      return Collections.emptyList();
    }
    ranges.add(measured(first.get(), Optional.empty()));
    // Finer than needed, where neighbours must then be joined into so many.
    int wanted = exact ? 4 * count : count;
    for (int step = 0; step < 4 * wanted; step++) {
      Range largest =
          ranges.stream()
              .filter(range -> range.divisible)
              .max(Comparator.comparingLong(range -> range.rows))
              .orElse(null);
      if (largest == null || (double) largest.rows * wanted <= 1.5 * total(ranges)) {
        break;
      }
      Optional<Cut> middle = middleOf(largest);
      largest.divisible = middle.isPresent();
      if (middle.isPresent()) {
        int at = ranges.indexOf(largest);
        ranges.set(at, measured(largest.start, middle));
        ranges.add(at + 1, measured(middle.get(), largest.end));
      }
    }

    return exact ? joined(ranges, count) : joined(ranges, 4 * count);
  }

  /** Keeps the cuts that are nearest to {@code count} equal shares. */
  private static List<Cut> joined(List<Range> ranges, int count) {
    double share = (double) total(ranges) / count;
    List<Cut> cuts = new ArrayList<>();
    long passed = 0;
    long latest = -1;
    for (Range range : ranges) {
      long part = Math.min(count - 1, (long) ((passed + range.rows / 2.0) / share));
      if (part > latest && latest >= 0) {
        cuts.add(range.start);
      }
      latest = part;
      passed += range.rows;
    }
    return cuts;
  }

  private static long total(List<Range> ranges) {
    return ranges.stream().mapToLong(range -> range.rows).sum();
  }

  private Range measured(Cut start, Optional<Cut> end) throws SQLException {
    Range range = new Range(start, end);
    range.rows = Math.max(1, dialect.estimateRows(connection, selection.rows(range.condition())));
    return range;
  }

  /** MySQL's zero dates come first, and cannot be bound. */
  private Query isValue() {
    DbColumn first = key.get(0);
    DataType type = first.column().type();
    return new Query(
        first.quotedName()
            + (type.isTemporal() && type != DataType.TIME ? " > '0001-01-01'" : " IS NOT NULL"));
  }

  private Optional<Cut> middleOf(Range range) throws SQLException {
    Cut low = range.start;
    Cut high = find(range.condition(), " DESC", 0).orElse(low);
    int column = low.columnsShared(high);
    if (column == Math.min(low.size(), high.size())) {
      return Optional.empty();
    }
    DataType type = key.get(column).column().type();
    for (byte[] guess : Midpoints.between(low.value(column), high.value(column), type)) {
      Optional<Cut> real =
          dividing(range, find(range.condition().and(low.with(column, guess).onward()), "", 0));
      if (real.isPresent()) {
        return real;
      }
    }
    // Counting costs a pass over the rows before it. An estimate may be twice the truth.
    return dividing(range, find(range.condition(), "", range.rows / 3));
  }

  /** Returns the shortest start of a row's key that has other rows of the range before it. */
  private Optional<Cut> dividing(Range range, Optional<Cut> row) throws SQLException {
    for (int column = 0; row.isPresent() && column < row.get().size(); column++) {
      Cut cut = row.get().with(column, row.get().value(column));
      if (find(range.condition().and(cut.before()), "", 0).isPresent()) {
        return Optional.of(cut);
      }
    }
    return Optional.empty();
  }

  private Optional<Cut> find(Query condition, String direction, long skipped) throws SQLException {
    String order =
        key.stream()
            .map(column -> column.quotedName() + direction)
            .collect(Collectors.joining(", "));
    Query query =
        selection
            .select(DbColumn.selections(key))
            .and(condition)
            .around("", " ORDER BY " + order + " LIMIT 1 OFFSET " + skipped);
    return Cut.read(connection, query, key).stream().findFirst();
  }
}
