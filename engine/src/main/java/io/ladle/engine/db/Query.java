package io.ladle.engine.db;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** SQL with values that are bound, or quoted by their type, so that no row's data becomes SQL. */
public final class Query {
  /** Marks a value's place. A question mark would not do: names and operators have them too. */
  public static final String VALUE = "\0";

  private final String sql;

  /** The type of each bound value. */
  private final List<TypeMapping> types;

  private final List<byte[]> values;

  public Query(String sql) {
    this(sql, Collections.emptyList(), Collections.emptyList());
  }

  /** {@code sql} has a {@link #VALUE} for each value. */
  public Query(String sql, TypeMapping type, List<byte[]> values) {
    this(sql, Collections.nCopies(values.size(), type), values);
  }

  public Query(String sql, List<TypeMapping> types, List<byte[]> values) {
    this.types = new ArrayList<>();
    this.values = new ArrayList<>();
    String[] pieces = sql.split(VALUE, values.size() + 1);
    StringBuilder filled = new StringBuilder(pieces[0]);
    for (int i = 0; i < values.size(); i++) {
      Optional<String> literal = types.get(i).literal(values.get(i));
      if (!literal.isPresent()) {
        this.types.add(types.get(i));
        this.values.add(values.get(i));
      }
      filled.append(literal.orElse(VALUE)).append(pieces[i + 1]);
    }
    this.sql = filled.toString();
  }

  public Query around(String before, String after) {
    return new Query(before + sql + after, types, values);
  }

  /** Joins two conditions. */
  public Query and(Query other) {
    return new Query(
        sql + " AND (" + other.sql + ")", joined(types, other.types), joined(values, other.values));
  }

  private static <T> List<T> joined(List<T> first, List<T> second) {
    List<T> all = new ArrayList<>(first);
    all.addAll(second);
    return all;
  }

  /** Runs the query. The rows are the statement's {@link Statement#getResultSet}. */
  public Statement execute(Connection connection) throws SQLException {
    return execute(connection, 0);
  }

  /** Runs a statement for its effect. */
  public void run(Connection connection) throws SQLException {
    execute(connection).close();
  }

  /** Returns the first value of the first row, unless there is none or it is NULL. */
  public Optional<byte[]> value(Connection connection, DbColumn column) throws SQLException {
    try (Statement statement = execute(connection);
        ResultSet result = statement.getResultSet()) {
      return result.next() ? Optional.ofNullable(column.read(result, 1)) : Optional.empty();
    }
  }

  /** Zero leaves the fetch size to the driver. */
  public Statement execute(Connection connection, int fetchSize) throws SQLException {
    // Only a plain statement takes a user's question mark for an operator.
    Statement statement =
        values.isEmpty() ? connection.createStatement() : connection.prepareStatement(toString());

    if (fetchSize != 0) {
      statement.setFetchSize(fetchSize);
    }
    if (values.isEmpty()) {
      statement.execute(sql);
    } else {
      PreparedStatement prepared = (PreparedStatement) statement;
      for (int i = 0; i < values.size(); i++) {
        types.get(i).bind(prepared, i + 1, values.get(i));
      }
      prepared.execute();
    }
    return statement;
  }

  /** Returns the first column of each row. */
  public List<String> strings(Connection connection) throws SQLException {
    try (Statement statement = execute(connection)) {
      return Catalog.strings(statement.getResultSet(), 1);
    }
  }

  /** Returns the SQL, with a question mark for each bound value. */
  @Override
  public String toString() {
    return sql.replace(VALUE, "?");
  }
}
