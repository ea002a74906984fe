package io.ladle.engine.db;

import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.plan.Login;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Any database, through standard JDBC and nothing else. */
public class JdbcDialect implements Dialect {
  private static final int FETCH_ROWS = 1000;

  @Override
  public Map<String, String> driverSettings() {
    return Collections.emptyMap();
  }

  @Override
  public void startSession(Connection connection, Login login) throws SQLException {
    if (login.timeZone().isPresent()) {
      throw LadleException.usage("A time zone cannot be chosen for this database: it is UTC.");
    }
  }

  @Override
  public Optional<String> timeZoneNote(Connection connection) throws SQLException {
    return Optional.empty();
  }

  @Override
  public Map<String, Boolean> columnsOf(Connection connection, Table table) throws SQLException {
    return new Catalog(connection).columnsOf(table);
  }

  @Override
  public Optional<TypeMapping> mappingOf(ResultSetMetaData columns, int index) throws SQLException {
    return JdbcType.of(columns.getColumnType(index), columns.getPrecision(index));
  }

  @Override
  public int scaleOf(ResultSetMetaData columns, int index, DataType type) throws SQLException {
    switch (type) {
      case FLOAT:
      case DOUBLE:
        return Column.ANY_SCALE;
      case DECIMAL:
        boolean floating =
            columns.getPrecision(index) == 0 || "DECFLOAT".equals(columns.getColumnTypeName(index));
        return floating ? Column.ANY_SCALE : columns.getScale(index);
      case TIME:
      case TIMESTAMP:
      case INSTANT:
        return columns.getScale(index);
      default:
        return 0;
    }
  }

  @Override
  public long estimateRows(Connection connection, Query query) throws SQLException {
    return count(connection, query);
  }

  public static long count(Connection connection, Query query) throws SQLException {
    try (PreparedStatement statement =
            query.around("SELECT COUNT(*) FROM (", ") ladle_count").prepare(connection);
        ResultSet result = statement.executeQuery()) {
      result.next();
      return result.getLong(1);
    }
  }

  @Override
  public Optional<byte[]> valueAfter(
      Connection connection, Query query, long skipped, TypeMapping type) throws SQLException {
    try (PreparedStatement statement = query.prepare(connection)) {
      // No OFFSET clause is common to all databases, so the skipping is done here.
      statement.setMaxRows((int) Math.min(Integer.MAX_VALUE, skipped + 1));
      statement.setFetchSize((int) Math.min(FETCH_ROWS, skipped + 1));
      return valueOf(statement, skipped, type);
    }
  }

  protected static Optional<byte[]> valueOf(
      PreparedStatement statement, long skipped, TypeMapping type) throws SQLException {
    try (ResultSet result = statement.executeQuery()) {
      for (long row = 0; row <= skipped; row++) {
        if (!result.next()) {
          return Optional.empty();
        }
      }
      return Optional.ofNullable(type.read(result, 1));
    }
  }

  @Override
  public BatchReader newReader(
      Connection connection, Query query, List<DbColumn> columns, Progress progress)
      throws SQLException {
    return new JdbcReader(connection, query, FETCH_ROWS, columns, progress);
  }

  @Override
  public boolean isTransactional(Connection connection, Table table) throws SQLException {
    return connection.getMetaData().supportsTransactions();
  }

  @Override
  public RowWriter newWriter(
      Connection connection, Table table, List<DbColumn> columns, int[] inserted, Progress progress)
      throws SQLException {
    return new JdbcWriter(connection, table, columns, inserted);
  }
}
