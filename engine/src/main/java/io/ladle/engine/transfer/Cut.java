package io.ladle.engine.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.batch.DataType;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.TypeMapping;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** A place in the order of a key: the values of its first columns in some row. */
final class Cut {
  private final List<DbColumn> key;
  private final List<byte[]> values;

  Cut(List<DbColumn> key, List<byte[]> values) {
    this.key = key;
    this.values = values;
  }

  /** Returns the cuts that a query's rows give, but for NULL and what the database would refuse. */
  static List<Cut> read(Connection connection, Query query, List<DbColumn> key)
      throws SQLException {
    List<Cut> cuts = new ArrayList<>();
    try (Statement statement = query.execute(connection);
        ResultSet rows = statement.getResultSet()) {
      while (rows.next()) {
        List<byte[]> values = new ArrayList<>();
        for (byte[] value;
            values.size() < key.size()
                && (value = key.get(values.size()).read(rows, values.size() + 1)) != null; ) {
          values.add(value);
        }
        if (!values.isEmpty()) {
          cuts.add(new Cut(key, values));
        }
      }
    }
    return cuts;
  }

  /**
   * Returns a condition for the rows before, between and after the cuts. Each cut only divides what
   * the others have left, so every row meets exactly one, even if the database's order is another
   * than the list's.
   */
  static List<Query> ranges(List<Cut> cuts) {
    List<Query> ranges = new ArrayList<>();
    addRanges(new Query("1 = 1"), cuts, ranges);
    return ranges;
  }

  /**
   * Does {@link #ranges} for cuts that are known to rise. The server then tests a row only twice.
   */
  static List<Query> risingRanges(List<Cut> cuts) {
    List<Query> ranges = new ArrayList<>();
    Query onward = new Query("1 = 1");
    for (Cut cut : cuts) {
      ranges.add(onward.and(cut.before()));
      onward = cut.onward().around("(", ")");
    }
    ranges.add(onward);
    return ranges;
  }

  private static void addRanges(Query within, List<Cut> cuts, List<Query> ranges) {
    if (cuts.isEmpty()) {
      ranges.add(within);
      return;
    }
    int middle = cuts.size() / 2;
    addRanges(within.and(cuts.get(middle).before()), cuts.subList(0, middle), ranges);
    addRanges(within.and(cuts.get(middle).onward()), cuts.subList(middle + 1, cuts.size()), ranges);
  }

  /** NULL comes before every value. */
  Query before() {
    return condition("%1$s IS NULL OR %1$s < %2$s", "%1$s IS NULL OR %1$s < %2$s");
  }

  Query onward() {
    return condition("%1$s > %2$s", "%1$s >= %2$s");
  }

  /** Spelled out, since MySQL uses no index for a comparison of rows. */
  private Query condition(String early, String last) {
    StringBuilder sql = new StringBuilder();
    List<TypeMapping> types = new ArrayList<>();
    List<byte[]> bound = new ArrayList<>();
    for (int i = 0; i < values.size(); i++) {
      boolean isLast = i + 1 == values.size();
      sql.append(
          String.format(
              isLast ? last : early + " OR %1$s = %2$s AND (",
              key.get(i).quotedName(),
              Query.VALUE));
      types.addAll(Collections.nCopies(isLast ? 1 : 2, key.get(i).mapping()));
      bound.addAll(Collections.nCopies(isLast ? 1 : 2, values.get(i)));
    }
    return new Query(sql + StringUtils.repeat(')', values.size() - 1), types, bound);
  }

  /** Returns how many of its first columns are spelled as the other's are. */
  int columnsShared(Cut other) {
    int shared = 0;
    while (shared < Math.min(size(), other.size())
        && Arrays.equals(values.get(shared), other.values.get(shared))) {
      shared++;
    }
    return shared;
  }

  int size() {
    return values.size();
  }

  byte[] value(int column) {
    return values.get(column);
  }

  /** Returns the cut that ends in this value. */
  Cut with(int column, byte[] value) {
    List<byte[]> changed = new ArrayList<>(values.subList(0, column));
    changed.add(value);
    return new Cut(key, changed);
  }

  /**
   * In the hour that a clock change repeats, a local time is two instants, and MySQL's indexes and
   * rows take different ones. Noon never is.
   */
  Cut unambiguous() {
    for (int i = 0; i < size(); i++) {
      if (key.get(i).column().type() == DataType.INSTANT) {
        String time = new String(values.get(i), UTF_8);
        return with(i, time.replaceFirst(" \\d\\d:[\\d:.]+", " 12:00:00").getBytes(UTF_8));
      }
    }
    return this;
  }
}
