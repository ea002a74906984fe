package io.ladle.engine.db.postgresql;

import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Destination;
import io.ladle.engine.db.RowWriter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Asks the server, before a batch is written, whether it would round, cut or shift a value of a
 * type that only it can parse. Most tables have no such column, and cost no query.
 */
final class AlterationCheck implements RowWriter {
  /** Each column's type under all its domains, without and with its declared limit. */
  private static final String LIMITED_TYPES =
      "WITH RECURSIVE c (name, type, modifier) AS ("
          + " SELECT attname, atttypid, atttypmod FROM pg_attribute"
          + " WHERE attrelid = CAST(? AS regclass) AND attnum > 0"
          + " UNION ALL SELECT name, typbasetype, typtypmod FROM c JOIN pg_type t ON t.oid = c.type"
          + " WHERE typtype = 'd')"
          + " SELECT name, CASE WHEN modifier < 0 THEN CASE typname WHEN '_name' THEN 'text[]'"
          + " ELSE 'text' END ELSE format_type(type, -1) END, format_type(type, modifier)"
          + " FROM c JOIN pg_type t ON t.oid = c.type WHERE typname IN ('name', '_name', 'char')"
          + " OR modifier >= 0 AND (typcategory = 'A' OR typname IN ('interval', 'timetz'))";

  private final Connection connection;
  private final List<DbColumn> columns;
  private final RowWriter writer;

  /** For each column to check, the query that gives what one of its values would become. */
  private final Map<Integer, String> queries = new TreeMap<>();

  AlterationCheck(Connection connection, Destination destination, RowWriter writer, boolean inUtc)
      throws SQLException {
    this.connection = connection;
    this.writer = writer;
    columns = destination.columns();
    List<String> names = Column.names(DbColumn.columns(columns));
    try (PreparedStatement statement = connection.prepareStatement(LIMITED_TYPES)) {
      statement.setString(1, destination.table().quotedName());
      try (ResultSet limited = statement.executeQuery()) {
        while (limited.next()) {
          int column = names.indexOf(limited.getString(1));
          if (column >= 0) {
            queries.put(column, alterationBy(limited.getString(3), limited.getString(2)));
          }
        }
      }
    }
    for (int column = 0; !inUtc && column < columns.size(); column++) {
      if (columns.get(column).mapping() == PostgresType.TIMESTAMPTZ) {
        // A time that the clocks skip.
        queries.put(column, alterationBy("timestamptz", "timestamp"));
      }
    }
  }

  private static String alterationBy(String storedType, String exactType) {
    return String.format(
        "SELECT CAST(v AS %1$s) FROM unnest(CAST(? AS text[])) v"
            + " WHERE CAST(CAST(v AS %1$s) AS %2$s) <> CAST(v AS %2$s) LIMIT 1",
        storedType, exactType);
  }

  @Override
  public void write(ColumnBatch batch, int from, int to) throws SQLException {
    for (Map.Entry<Integer, String> query : queries.entrySet()) {
      check(query.getValue(), query.getKey(), batch, from, to);
    }
    writer.write(batch, from, to);
  }

  private void check(String query, int column, ColumnBatch batch, int from, int to)
      throws SQLException {
    PostgresType type = (PostgresType) columns.get(column).mapping();
    List<String> values = new ArrayList<>();
    for (int row = from; row < to; row++) {
      if (!batch.isNull(row, column)) {
        values.add(type.text(batch.copy(row, column)));
      }
    }
    try (PreparedStatement statement = connection.prepareStatement(query)) {
      statement.setArray(1, connection.createArrayOf("text", values.toArray(new String[0])));
      try (ResultSet altered = statement.executeQuery()) {
        if (altered.next()) {
          throw new SQLDataException(
              String.format(
                  "column \"%s\" would store it as %s",
                  columns.get(column).name(), altered.getString(1)),
              "22000");
        }
      }
    }
  }

  @Override
  public List<String> notes() {
    return writer.notes();
  }

  @Override
  public void close() throws SQLException {
    writer.close();
  }
}
