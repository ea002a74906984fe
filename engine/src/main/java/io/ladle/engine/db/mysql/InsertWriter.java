package io.ladle.engine.db.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.db.Destination;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.StringJoiner;
import org.apache.commons.lang3.ArrayUtils;

/** Inserts many rows with each statement, for a server that does not allow LOAD DATA LOCAL. */
final class InsertWriter extends MySqlWriter {
  /** Well under the smallest default packet limit (1 MB). Longer statements are no faster. */
  private static final int STATEMENT_BYTES = 128 * 1024;

  private static final int PIECE_BYTES = 256 * 1024;

  private final byte[] prefix;
  private final String suffix;

  /** How many of the session's variables the current statement uses. */
  private int variables;

  InsertWriter(Connection connection, Destination destination) throws SQLException {
    this(connection, destination, "");
  }

  private InsertWriter(Connection connection, Destination destination, String suffix)
      throws SQLException {
    super(connection, destination);
    this.suffix = suffix;
    prefix = ("INSERT INTO " + destination.quotedTableAndColumns() + " VALUES ").getBytes(UTF_8);
  }

  /** Returns a writer that updates the row whose unique key a new one repeats. */
  static InsertWriter updating(Connection connection, Destination destination, int[] key)
      throws SQLException {
    DatabaseMetaData server = connection.getMetaData();
    // VALUES() draws a warning wherever the alias that replaces it exists.
    boolean alias =
        server
            .getDatabaseProductVersion()
            .matches("(8\\.0\\.([2-9]\\d|19)|8\\.[1-9]|9\\.|[1-9]\\d\\.)(?!.*MariaDB).*");
    int[] values = ArrayUtils.removeElements(destination.written(), key);
    String assignments =
        destination.join(
            values.length == 0 ? key : values,
            alias ? "%1$s = ladle_new.%1$s" : "%1$s = VALUES(%1$s)",
            ", ");
    return new InsertWriter(
        connection,
        destination,
        (alias ? " AS ladle_new" : "") + " ON DUPLICATE KEY UPDATE " + assignments);
  }

  @Override
  public void write(ColumnBatch batch, int from, int to) throws SQLException {
    int row = from;
    while (row < to) {
      int first = row;
      out.setSize(0);
      out.append(prefix);
      variables = 0;
      do {
        appendRow(batch, row++);
        out.append(',');
      } while (row < to && variables == 0 && out.size() < prefix.length + STATEMENT_BYTES);
      execute(
          new String(out.array(), 0, out.size() - 1, UTF_8) + suffix,
          suffix.isEmpty() ? row - first : UNCOUNTED);
    }
  }

  private void appendRow(ColumnBatch batch, int row) throws SQLException {
    for (int i = 0; i < inserted.length; i++) {
      int column = inserted[i];
      DataType type = types[column].type();
      out.append(i == 0 ? '(' : ',');
      if (batch.isNull(row, column)) {
        out.appendAscii("NULL");
      } else if (batch.length(row, column) > PIECE_BYTES) {
        String bytes = sendAhead(batch, row, column);
        out.appendAscii(type == DataType.BINARY ? bytes : "CONVERT(" + bytes + " USING utf8mb4)");
      } else if (type == DataType.INTEGER || type == DataType.BOOLEAN) {
        appendCell(batch, row, column);
      } else if (types[column].isStoredFromNumber()) {
        out.appendAscii("CAST('");
        appendCell(batch, row, column);
        out.appendAscii("' AS UNSIGNED)");
      } else {
        out.appendAscii(type == DataType.BINARY ? "X'" : "'");
        appendCell(batch, row, column);
        out.append('\'');
      }
    }
    out.append(')');
  }

  /**
   * Puts a long value into variables piece by piece, and returns the expression that joins them. So
   * only the value has to fit max_allowed_packet, and not its escapes or its hexadecimal.
   */
  private String sendAhead(ColumnBatch batch, int row, int column) throws SQLException {
    StringJoiner pieces = new StringJoiner(", ", "CONCAT(", ")");
    ByteVector assignment = new ByteVector();
    int end = batch.start(row, column) + batch.length(row, column);
    for (int from = batch.start(row, column); from < end; from += PIECE_BYTES) {
      String variable = "@ladle_piece" + variables++;
      assignment.setSize(0);
      assignment.appendAscii("SET " + variable + " = X'");
      for (int at = from; at < Math.min(end, from + PIECE_BYTES); at++) {
        assignment.appendHex(batch.bytes().array()[at]);
      }
      assignment.append('\'');
      statement.execute(new String(assignment.array(), 0, assignment.size(), UTF_8));
      pieces.add(variable);
    }
    return pieces.toString();
  }
}
