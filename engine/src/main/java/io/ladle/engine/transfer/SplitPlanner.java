package io.ladle.engine.transfer;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.Excerpt;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Dialect;
import io.ladle.engine.db.JdbcDialect;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.TypeMapping;
import io.ladle.engine.plan.ImportPlan;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Cuts a selection into ranges of its key. Neighbours share each cut, the outer ranges are open,
 * and NULL belongs to the first, so every row is in exactly one.
 */
final class SplitPlanner {
  /** Below this, more connections cost more than they save. */
  static final long SMALL_TABLE_ROWS = 50_000;

  private static final Pattern MAY_VARY =
      Pattern.compile(
          "(?i)\\b(limit\\s+\\d|top\\s*\\(?\\d|fetch\\s+(first|next)|rownum|tablesample|rand(om)?\\s*\\()");

  private final ImportPlan plan;
  private final Selection selection;
  private final Dialect dialect;
  private final Progress progress;
  private final Connection connection;

  SplitPlanner(ImportPlan plan, Selection selection, Run run, Connection connection) {
    this.plan = plan;
    this.selection = selection;
    this.dialect = run.dialect;
    this.progress = run.progress;
    this.connection = connection;
  }

  /** Returns at least one query, and at most one for each connection. */
  List<Query> plan() throws SQLException {
    DbColumn key = selection.key().orElse(null);
    if (plan.boundaryQuery().isPresent()) {
      if (key == null) {
        throw LadleException.usage("A boundary query needs a primary key or a column to split on.");
      }
      restrictToBounds(key, plan.boundaryQuery().get());
    }
    int most = plan.connections();
    List<Query> whole = Collections.singletonList(selection.all());
    if (most == 1) {
      return whole;
    }
    if (key == null || key.mapping().splitting() == TypeMapping.Splitting.NEVER) {
      progress.note(
          "One connection read " + plan.source() + ": it has no key or column to split on.");
      return whole;
    }
    if (plan.query().filter(query -> MAY_VARY.matcher(query).find()).isPresent()) {
      progress.note(
          "One connection read the query: with a limit or a sample, it may give each split other rows.");
      return whole;
    }
    if (dialect.estimateRows(connection, selection.select(key.quotedName() + " AS ladle_key"))
        < SMALL_TABLE_ROWS) {
      return whole;
    }
    List<byte[]> cuts =
        key.mapping().splitting() == TypeMapping.Splitting.BY_ARITHMETIC
            ? evenCuts(key, most)
            : cutsAtValues(key, most);
    return cuts.isEmpty() ? whole : ranges(key, cuts);
  }

  /** As in Sqoop, where people rely on it, the bounds also filter. */
  private void restrictToBounds(DbColumn key, String boundaryQuery) throws SQLException {
    List<byte[]> bounds = new ArrayList<>();
    try (Statement statement = new Query(boundaryQuery).execute(connection);
        ResultSet result = statement.getResultSet()) {
      if (result.getMetaData().getColumnCount() != 2 || !result.next()) {
        throw LadleException.usage("A boundary query must give a row of two values.");
      }
      for (int i = 1; i <= 2; i++) {
        Optional.ofNullable(key.mapping().read(result, i)).ifPresent(bounds::add);
      }
    }
    String name = key.quotedName();
    if (bounds.size() < 2) {
      selection.restrict(new Query(name + " IS NULL"));
      progress.note(
          "The boundary query gave NULL, so only rows whose " + key.name() + " is NULL were read.");
    } else {
      selection.restrict(
          new Query(
              String.format("%1$s BETWEEN %2$s AND %2$s OR %1$s IS NULL", name, Query.VALUE),
              key.mapping(),
              bounds));
      progress.note(
          String.format(
              "The boundary query limited %s to the range from %s to %s.",
              key.name(),
              Excerpt.of(new String(bounds.get(0), UTF_8)),
              Excerpt.of(new String(bounds.get(1), UTF_8))));
    }
  }

  private List<byte[]> evenCuts(DbColumn key, int ranges) throws SQLException {
    Query bounds = selection.select(String.format("MIN(%1$s), MAX(%1$s)", key.selection()));
    try (Statement statement = bounds.execute(connection);
        ResultSet result = statement.getResultSet()) {
      result.next();
      BigDecimal low = result.getBigDecimal(1);
      BigDecimal high = result.getBigDecimal(2);
      if (low == null || high == null) {
        return Collections.emptyList();
      }
      BigDecimal width = high.subtract(low);
      BigDecimal count = BigDecimal.valueOf(ranges);
      return IntStream.range(1, ranges)
          .mapToObj(i -> width.multiply(BigDecimal.valueOf(i)).divide(count, RoundingMode.CEILING))
          .filter(offset -> offset.signum() > 0)
          .distinct()
          .map(offset -> low.add(offset).toPlainString().getBytes(US_ASCII))
          .collect(Collectors.toList());
    }
  }

  /** Each cut is found with the comparison that the ranges use, so they rise in any collation. */
  private List<byte[]> cutsAtValues(DbColumn key, int ranges) throws SQLException {
    String name = key.quotedName();
    Query beyond = new Query(name + " IS NOT NULL");
    long step =
        JdbcDialect.count(connection, selection.select(name + " AS ladle_key", beyond)) / ranges;
    List<byte[]> cuts = new ArrayList<>();
    long skipped = step;
    for (int range = 1; range < ranges; range++) {
      Query ordered = selection.select(key.selection(), beyond).around("", " ORDER BY " + name);
      Optional<byte[]> cut =
          dialect
              .valueAfter(connection, ordered, skipped, key.mapping())
              .filter(value -> isValid(key, value))
              .map(value -> unambiguous(key, value));
      skipped = cut.isPresent() ? step : skipped + step;
      if (cut.isPresent()) {
        cuts.add(cut.get());
        beyond =
            new Query(
                name + " > " + Query.VALUE, key.mapping(), Collections.singletonList(cut.get()));
      }
    }
    return cuts;
  }

  /** In the hour that a clock change repeats, a local time is two instants. Noon never is. */
  private byte[] unambiguous(DbColumn key, byte[] cut) {
    return key.column().type() == DataType.INSTANT && plan.login().timeZone().isPresent()
        ? new String(cut, UTF_8).replaceFirst(" \\d\\d:[\\d:.]+", " 12:00:00").getBytes(UTF_8)
        : cut;
  }

  /** A database may hold values, such as zero dates, that it refuses as parameters. */
  private static boolean isValid(DbColumn key, byte[] value) {
    ColumnBatch cell = new ColumnBatch(1);
    cell.set(cell.addRow(1), 0, value);
    key.mapping().normalize(cell, 0, how -> {});
    return !cell.isNull(0, 0);
  }

  private List<Query> ranges(DbColumn key, List<byte[]> cuts) {
    List<Query> ranges = new ArrayList<>();
    for (int i = 0; i <= cuts.size(); i++) {
      String condition =
          i == 0
              ? "%1$s < %2$s OR %1$s IS NULL"
              : i < cuts.size() ? "%1$s >= %2$s AND %1$s < %2$s" : "%1$s >= %2$s";
      List<byte[]> bounds = cuts.subList(Math.max(0, i - 1), Math.min(cuts.size(), i + 1));
      ranges.add(
          selection.rows(
              new Query(
                  String.format(condition, key.quotedName(), Query.VALUE), key.mapping(), bounds)));
    }
    return ranges;
  }
}
