package io.ladle.engine.db;

import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** Looks a few records up in the table that they were written to. */
public final class RecordSearch {
  private static final int MOST_COLUMNS = 30;
  private static final int LONGEST_VALUE = 2000;

  private final Connection connection;
  private final Destination destination;
  private final int[] key;

  /** With no {@code key}, or for a record with NULL in it, the other columns are compared. */
  public RecordSearch(Connection connection, Destination destination, int[] key) {
    this.connection = connection;
    this.destination = destination;
    this.key = key.clone();
  }

  /** A record with nothing to compare matches every row. */
  public boolean findsAny(ColumnBatch records) throws SQLException {
    StringJoiner conditions = new StringJoiner(" OR ", " WHERE ", "");
    List<TypeMapping> types = new ArrayList<>();
    List<byte[]> values = new ArrayList<>();
    for (int row = 0; row < records.rows(); row++) {
      int[] compared = comparable(records, row);
      conditions.add(compared.length == 0 ? "1 = 1" : destination.equalToValues(compared));
      for (int column : compared) {
        types.add(destination.columns().get(column).mapping());
        values.add(records.copy(row, column));
      }
    }
    return JdbcDialect.count(connection, new Query(allRows() + conditions, types, values)) > 0;
  }

  public boolean isTableEmpty() throws SQLException {
    return JdbcDialect.count(connection, new Query(allRows())) == 0;
  }

  private String allRows() {
    return "SELECT 1 AS one FROM " + destination.table().quotedName();
  }

  /** A NULL says nothing, since the database may have put a number in its place. */
  private int[] comparable(ColumnBatch records, int row) {
    if (key.length > 0 && Arrays.stream(key).noneMatch(column -> records.isNull(row, column))) {
      return key;
    }
    return Arrays.stream(destination.written())
        .filter(column -> hasEquality(destination.columns().get(column).mapping()))
        .filter(column -> !records.isNull(row, column))
        .filter(column -> records.length(row, column) <= LONGEST_VALUE)
        .limit(MOST_COLUMNS)
        .toArray();
  }

  private static boolean hasEquality(TypeMapping mapping) {
    return mapping.isOrdered()
        && mapping.type() != DataType.FLOAT
        && mapping.type() != DataType.DOUBLE;
  }
}
