package io.ladle.engine.db;

import io.ladle.engine.Progress;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.plan.Login;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The only place where databases differ. {@link JdbcDialect} is the one to extend. */
public interface Dialect {
  /** Returns the driver settings that exactness depends on. They override the user's. */
  Map<String, String> driverSettings();

  /** Prepares a new connection for reading or writing. */
  void startSession(Connection connection, Login login) throws SQLException;

  /** Returns what the user should know about the zone in which instants are spelled. */
  Optional<String> timeZoneNote(Connection connection) throws SQLException;

  /** Returns the table's columns in order, each with whether the database computes its value. */
  Map<String, Boolean> columnsOf(Connection connection, Table table) throws SQLException;

  /** Returns nothing for a type that cannot be moved exactly. */
  Optional<TypeMapping> mappingOf(ResultSetMetaData columns, int index) throws SQLException;

  /** Returns the column's {@link Column#scale}. */
  int scaleOf(ResultSetMetaData columns, int index, DataType type) throws SQLException;

  /** Returns roughly how many rows a query has, as cheaply as the database allows. */
  long estimateRows(Connection connection, Query query) throws SQLException;

  /** Returns the only column of the row that follows {@code skipped} others, if it is not NULL. */
  Optional<byte[]> valueAfter(Connection connection, Query query, long skipped, TypeMapping type)
      throws SQLException;

  /** Streams a query's rows. Closing the reader before their end may close the connection. */
  BatchReader newReader(
      Connection connection, Query query, List<DbColumn> columns, Progress progress)
      throws SQLException;

  /** Whether a rollback undoes inserts into this table. */
  boolean isTransactional(Connection connection, Table table) throws SQLException;

  /**
   * Returns a writer that takes each batch column in {@code inserted} into the table's column of
   * the same place in {@code columns}.
   */
  RowWriter newWriter(
      Connection connection, Table table, List<DbColumn> columns, int[] inserted, Progress progress)
      throws SQLException;
}
