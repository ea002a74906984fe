package io.ladle.engine.db;

import io.ladle.engine.LadleException;
import java.sql.SQLException;

/** A stand-in for a table that cannot roll back, in which the server judges the rows first. */
public interface Rehearsal extends AutoCloseable {
  Destination standIn();

  /** Whether the stand-in has savepoints, by which a refused record is found. */
  boolean rollsBack();

  /** Fails if a row that was written to the stand-in has a unique key of one in the table. */
  void refuseTakenKeys() throws SQLException;

  @Override
  void close() throws SQLException;

  static LadleException impossible(Table table, String reason) {
    return LadleException.usage(
        String.format(
            "Table %s cannot roll back, and its rows cannot be tried out first: %s. Give it a"
                + " storage engine with transactions, such as InnoDB.",
            table.name(), reason));
  }
}
