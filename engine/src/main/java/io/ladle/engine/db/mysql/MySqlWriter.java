package io.ladle.engine.db.mysql;

import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.db.BackslashEscapes;
import io.ladle.engine.db.Destination;
import io.ladle.engine.db.RowWriter;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.commons.lang3.ArrayUtils;

/** What the two ways of writing share: MySQL's escapes, and that any warning is a failure. */
abstract class MySqlWriter implements RowWriter {
  /** Says that a replica may not get the same rows, which is no fault of any row. */
  private static final int UNSAFE_FOR_BINARY_LOG = 1592;

  /**
   * The errors with the general SQLSTATE that are the server's: full, locked, read-only, out of
   * memory.
   */
  private static final int[] SERVER_FAULTS = {
    3, 1021, 1030, 1041, 1114, 1197, 1205, 1206, 1290, 1836, 3098, 3100
  };

  /** For a statement whose count of rows says nothing, as an upsert's. */
  static final int UNCOUNTED = -1;

  private static final BackslashEscapes ESCAPES = new BackslashEscapes("\0\t\n'\\", "0tn'\\");

  final Statement statement;
  final int[] inserted;
  final MySqlType[] types;
  final ByteVector out = new ByteVector();

  MySqlWriter(Connection connection, Destination destination) throws SQLException {
    inserted = destination.written();
    types =
        destination.columns().stream()
            .map(column -> (MySqlType) column.mapping())
            .toArray(MySqlType[]::new);
    statement = connection.createStatement();
    statement.setEscapeProcessing(false);
  }

  /** Appends a cell that is not NULL, with no quotes. Binary goes as hexadecimal. */
  final void appendCell(ColumnBatch batch, int row, int column) {
    byte[] data = batch.bytes().array();
    int start = batch.start(row, column);
    int end = start + batch.length(row, column);
    if (types[column].type() == DataType.BINARY) {
      // With room for the rest of the row, so that a huge value is not copied to make some.
      out.reserve(2L * (end - start) + (end - start) / 16);
      for (int at = start; at < end; at++) {
        out.appendHex(data[at]);
      }
    } else if (types[column].type() == DataType.TEXT) {
      ESCAPES.append(out, data, start, end);
    } else {
      out.append(data, start, end - start);
    }
  }

  /** Runs a statement that must store exactly this many rows, exactly as they are. */
  final void execute(String sql, int rows) throws SQLException {
    int stored;
    try {
      stored = statement.executeUpdate(sql);
    } catch (SQLException e) {
      // "Incorrect string value" and its like carry the general SQLSTATE.
      throw "HY000".equals(e.getSQLState()) && !ArrayUtils.contains(SERVER_FAULTS, e.getErrorCode())
          ? new SQLDataException(e.getMessage(), "22000", e)
          : e;
    }
    int unexplained;
    try (ResultSet count = statement.executeQuery("SHOW COUNT(*) WARNINGS")) {
      count.next();
      unexplained = count.getInt(1);
    }
    if (unexplained > 0) {
      try (ResultSet warnings = statement.executeQuery("SHOW WARNINGS")) {
        while (warnings.next()) {
          if (warnings.getInt("Code") != UNSAFE_FOR_BINARY_LOG) {
            throw new SQLDataException(warnings.getString("Message"), "22000");
          }
          unexplained--;
        }
      }
    }
    if ((rows != UNCOUNTED && stored != rows) || unexplained > 0) {
      throw new SQLDataException(
          "The server stored "
              + stored
              + " of "
              + rows
              + " rows, with "
              + unexplained
              + " warnings",
          "22000");
    }
  }

  @Override
  public final void close() throws SQLException {
    statement.close();
  }
}
