package io.ladle.engine.db;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What a database offers for cutting rows into chunks. As it stands, only standard SQL. */
public class Cutting {
  /** What it costs to read a range of a key. */
  public enum Access {
    /** A pass over all the rows. */
    SCAN,
    /** Its ends are cheap to find, but reading it may cost as much as a pass. */
    INDEX,
    /** No more than its own rows. */
    CLUSTER
  }

  /** Other than {@link Access#SCAN} only if the database has LIMIT, and estimates a range well. */
  public Access accessBy(Connection connection, Source source, List<DbColumn> key)
      throws SQLException {
    return Access.SCAN;
  }

  /**
   * Returns conditions on where rows are stored, of which each row meets one; or none. A row that
   * changes may move, so they hold only within a snapshot.
   */
  public List<Query> pageRanges(Connection connection, Source source, int count)
      throws SQLException {
    return Collections.emptyList();
  }

  /** Returns a query for the keys of about one row in {@code step}, in their order. */
  public Query sample(Source source, List<DbColumn> key, long step) {
    List<String> aliases = new ArrayList<>();
    StringBuilder inner = new StringBuilder();
    for (DbColumn column : key) {
      aliases.add("ladle_" + aliases.size());
      inner.append(column.selection()).append(" AS ladle_").append(aliases.size() - 1).append(", ");
    }
    return source
        .select(inner + "ROW_NUMBER() OVER (ORDER BY " + DbColumn.names(key) + ") AS ladle_n")
        .around(
            "SELECT " + String.join(", ", aliases) + " FROM (",
            ") ladle_sample WHERE {fn MOD(ladle_n, " + step + ")} = 0 ORDER BY ladle_n");
  }

  /** Does {@link #sample} with no sort of all the rows, by a function that gives 0 to 1. */
  protected static Query sampleAtRandom(
      Source source, List<DbColumn> key, long step, String random) {
    // The limit is for an estimate that was far too low.
    return source
        .select(DbColumn.selections(key))
        .and(new Query(random + " * " + step + " < 1"))
        .around("", " ORDER BY " + DbColumn.names(key) + " LIMIT 200000");
  }
}
