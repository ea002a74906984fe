package io.ladle.engine.db;

import io.ladle.engine.Progress;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.plan.TypeRules;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Reads back what a destination holds, in the columns of the batches that are written to it. */
public final class StoredRows {
  /** Each value of a key is bound twice. */
  private static final int KEY_VALUES_A_QUERY = 250;

  private static final int FETCH_ROWS = 1000;

  private final Dialect dialect;
  private final Connection connection;
  private final Destination destination;
  private final String selection;
  private final List<DbColumn> withRecord;

  public StoredRows(Dialect dialect, Connection connection, Destination destination)
      throws SQLException {
    this.dialect = dialect;
    this.connection = connection;
    this.destination = destination;
    selection =
        destination.columns().stream()
            .map(DbColumn::selection)
            .collect(Collectors.joining(", ", "SELECT ", ""));
    withRecord = new ArrayList<>(destination.columns());
    withRecord.add(
        Relation.of(
                dialect, destination.table(), Collections.emptyList(), TypeRules.builder().build())
            .describeExpression(connection, "0"));
  }

  public static int recordsAQuery(int[] key) {
    return Math.max(1, KEY_VALUES_A_QUERY / key.length);
  }

  /** Returns the columns in which the database puts a number for a NULL. */
  public BitSet numberedColumns() throws SQLException {
    BitSet numbered = new BitSet();
    try (Statement statement = new Query(selection + from() + " WHERE 1 = 0").execute(connection);
        ResultSet result = statement.getResultSet()) {
      for (int column = 0; column < destination.columns().size(); column++) {
        numbered.set(column, result.getMetaData().isAutoIncrement(column + 1));
      }
    }
    return numbered;
  }

  public BatchReader all() throws SQLException {
    return read(new Query(selection + from()), destination.columns());
  }

  /**
   * Reads the rows that have the key of one of these records. One more column names the last such
   * record, since only the database knows which keys are equal.
   */
  public BatchReader withKeys(int[] key, ColumnBatch batch, BitSet records) throws SQLException {
    String sameKey = destination.equalToValues(key);
    StringBuilder sql = new StringBuilder(selection).append(", CASE");
    List<TypeMapping> types = new ArrayList<>();
    List<byte[]> values = new ArrayList<>();
    for (int row = records.length() - 1; row >= 0; row = records.previousSetBit(row - 1)) {
      sql.append(" WHEN ").append(sameKey).append(" THEN ").append(row);
      for (int column : key) {
        types.add(destination.columns().get(column).mapping());
        values.add(batch.copy(row, column));
      }
    }
    sql.append(" END").append(from()).append(" WHERE ");
    sql.append(destination.amongValues(key, records.cardinality()));
    types.addAll(new ArrayList<>(types));
    values.addAll(new ArrayList<>(values));
    return read(new Query(sql.toString(), types, values), withRecord);
  }

  private String from() {
    return " FROM " + destination.table().quotedName();
  }

  private BatchReader read(Query query, List<DbColumn> columns) throws SQLException {
    // What reading does to the table's other rows, such as zero dates, is no news of this run.
    return dialect.newReader(connection, query, columns, FETCH_ROWS, new Progress(line -> {}));
  }
}
