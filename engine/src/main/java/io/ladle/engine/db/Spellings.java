package io.ladle.engine.db;

import io.ladle.engine.batch.ColumnBatch;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * Gives the same bytes to a value that was sent and to the equal one that a table shows for it,
 * where the database pads or rewrites text and binary.
 */
public final class Spellings {
  private static final int CASTS_A_QUERY = 500;

  private final List<DbColumn> columns;
  private final Map<Integer, String> casts = new TreeMap<>();
  private final Map<Integer, UnaryOperator<byte[]>> folds = new TreeMap<>();

  /** Starts with what all databases share: the spaces at the end of a CHAR mean nothing. */
  public Spellings(Destination destination) {
    columns = destination.columns();
    for (int column = 0; column < columns.size(); column++) {
      int type = columns.get(column).column().jdbcType();
      if (type == Types.CHAR || type == Types.NCHAR) {
        ignorePadding(column, ' ');
      }
    }
  }

  /** Lets the server spell what was sent, by a cast to this type. */
  public void cast(int column, String type) {
    casts.put(column, type);
  }

  /** Passes the values of both sides through a function. */
  public void fold(int column, UnaryOperator<byte[]> function) {
    folds.put(column, function);
  }

  public void ignorePadding(int column, char padding) {
    fold(
        column,
        value -> {
          int end = value.length;
          while (end > 0 && value[end - 1] == padding) {
            end--;
          }
          return Arrays.copyOf(value, end);
        });
  }

  public void respellSent(Connection connection, ColumnBatch batch) throws SQLException {
    for (Map.Entry<Integer, String> cast : casts.entrySet()) {
      int column = cast.getKey();
      int[] rows =
          IntStream.range(0, batch.rows()).filter(row -> !batch.isNull(row, column)).toArray();
      for (int from = 0; from < rows.length; from += CASTS_A_QUERY) {
        castOnServer(
            connection,
            batch,
            ArrayUtils.subarray(rows, from, from + CASTS_A_QUERY),
            column,
            cast.getValue());
      }
    }
    respellStored(batch);
  }

  private void castOnServer(
      Connection connection, ColumnBatch batch, int[] rows, int column, String type)
      throws SQLException {
    TypeMapping mapping = columns.get(column).mapping();
    List<byte[]> values =
        Arrays.stream(rows).mapToObj(row -> batch.copy(row, column)).collect(Collectors.toList());
    String sql =
        "SELECT "
            + StringUtils.repeat("CAST(" + Query.VALUE + " AS " + type + ")", ", ", rows.length);
    try (Statement statement = new Query(sql, mapping, values).execute(connection);
        ResultSet result = statement.getResultSet()) {
      result.next();
      for (int i = 0; i < rows.length; i++) {
        batch.set(rows[i], column, mapping.read(result, i + 1));
      }
    }
  }

  public void respellStored(ColumnBatch batch) {
    folds.forEach(
        (column, function) -> {
          for (int row = 0; row < batch.rows(); row++) {
            if (!batch.isNull(row, column)) {
              batch.set(row, column, function.apply(batch.copy(row, column)));
            }
          }
        });
  }
}
