package io.ladle.engine.db;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** SQL with values bound to its placeholders, so that no row's data ever becomes SQL. */
public final class Query {
  private final String sql;
  private final @Nullable TypeMapping valueType;
  private final List<byte[]> values;

  public Query(String sql) {
    this(sql, null, Collections.emptyList());
  }

  public Query(String sql, @Nullable TypeMapping valueType, List<byte[]> values) {
    this.sql = sql;
    this.valueType = valueType;
    this.values = values;
  }

  public Query around(String before, String after) {
    return new Query(before + sql + after, valueType, values);
  }

  /** Joins two conditions whose values, if both have some, are of one type. */
  public Query and(Query other) {
    List<byte[]> all = new ArrayList<>(values);
    all.addAll(other.values);
    return new Query(
        sql + " AND (" + other.sql + ")", valueType == null ? other.valueType : valueType, all);
  }

  public PreparedStatement prepare(Connection connection) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    for (int i = 0; i < values.size(); i++) {
      Objects.requireNonNull(valueType).bind(statement, i + 1, values.get(i));
    }
    return statement;
  }

  @Override
  public String toString() {
    return sql;
  }
}
