package io.ladle.engine.db;

import io.ladle.engine.Progress;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.Column;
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

  /** Returns the URL to give to the driver. */
  String urlOf(Login login);

  /** Returns a new connection with the way to cancel its statements. */
  Session sessionOf(Connection connection) throws SQLException;

  /** Prepares a new connection for reading: the login's zone and schema, and exact spellings. */
  void startSession(Connection connection, Login login) throws SQLException;

  /** Makes the database refuse bad values on this connection rather than mend them. */
  void startWriting(Connection connection) throws SQLException;

  /** Returns what the user should know about the zone in which instants are spelled. */
  Optional<String> timeZoneNote(Connection connection) throws SQLException;

  List<String> databases(Connection connection) throws SQLException;

  /** Returns the tables, but not the views, of the database or schema that the login names. */
  List<String> tables(Connection connection) throws SQLException;

  /** Returns the table's columns in order, each with whether the database computes its value. */
  Map<String, Boolean> columnsOf(Connection connection, Table table) throws SQLException;

  /** Returns nothing for a type that cannot be moved exactly. */
  Optional<TypeMapping> mappingOf(DeclaredType type);

  /** Returns the mapping that moves any type as the database's text for it. */
  TypeMapping asText();

  /** Returns the column with its {@link Column#precision} and {@link Column#scale}. */
  Column columnOf(String name, DeclaredType declared, DataType type);

  /** Returns the most characters of a type that cuts off further spaces in silence, or else 0. */
  int lengthLimitOf(DeclaredType declared);

  /** Returns roughly how many rows a query has, as cheaply as the database allows. */
  long estimateRows(Connection connection, Query query) throws SQLException;

  Cutting cutting();

  Snapshots snapshots();

  LateCommits lateCommits();

  /**
   * Streams a query's rows. Closing the reader before their end may close the connection. {@code
   * fetchSize} is for a driver that fetches rows in groups.
   */
  BatchReader newReader(
      Connection connection, Query query, List<DbColumn> columns, int fetchSize, Progress progress)
      throws SQLException;

  /** Whether a rollback undoes changes to this table. */
  boolean isTransactional(Connection connection, Table table) throws SQLException;

  /** Returns the fastest writer that inserts rows. */
  RowWriter newWriter(Connection connection, Destination destination, Progress progress)
      throws SQLException;

  /**
   * Returns a writer that updates the row with the same key or else inserts, if the database has a
   * statement that does so by exactly these columns of the batch.
   */
  Optional<RowWriter> newUpserter(Connection connection, Destination destination, int[] key)
      throws SQLException;

  /** Returns the writer, behind any check of values that only the server can make. */
  RowWriter guard(Connection connection, Destination destination, RowWriter writer)
      throws SQLException;

  /** Returns the statement that inserts a query's rows into the columns that are written. */
  String insertSelect(Destination destination, String query);

  /** Returns a routine's parameters in order. */
  Map<String, DeclaredType> parametersOf(Connection connection, Routine routine)
      throws SQLException;

  /** Returns the statement that calls a stored routine; {@code arguments} reads like "(?, ?)". */
  String callOf(Routine routine, String arguments);

  /** Returns the width that the driver gives a column when it has none of Ladle's settings. */
  default int displayWidth(ResultSetMetaData columns, int index) throws SQLException {
    return columns.getColumnDisplaySize(index);
  }

  /** Returns the way to ask what became of a commit. */
  Transactions transactions();

  /**
   * Makes a stand-in for a table that cannot roll back, and ends the open transaction. For {@code
   * updates} it starts with the table's rows.
   */
  Rehearsal rehearse(Connection connection, Destination destination, boolean updates)
      throws SQLException;

  /** Returns how to compare the values that are sent to a table with those that it shows. */
  Spellings spellingsOf(Connection connection, Destination destination) throws SQLException;
}
