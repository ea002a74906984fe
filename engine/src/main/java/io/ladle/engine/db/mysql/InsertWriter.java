package io.ladle.engine.db.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.db.Destination;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import org.apache.commons.lang3.ArrayUtils;

/** Inserts many rows with each statement, for a server that does not allow LOAD DATA LOCAL. */
final class InsertWriter extends MySqlWriter {
  /** Well under the smallest default packet limit (1 MB). Longer statements are no faster. */
  private static final int STATEMENT_BYTES = 128 * 1024;

  private final byte[] prefix;
  private final String suffix;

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
      do {
        appendRow(batch, row++);
        out.append(',');
      } while (row < to && out.size() < prefix.length + STATEMENT_BYTES);
      execute(
          new String(out.array(), 0, out.size() - 1, UTF_8) + suffix,
          suffix.isEmpty() ? row - first : UNCOUNTED);
    }
  }

  private void appendRow(ColumnBatch batch, int row) {
    for (int i = 0; i < inserted.length; i++) {
      int column = inserted[i];
      DataType type = types[column].type();
      out.append(i == 0 ? '(' : ',');
      if (batch.isNull(row, column)) {
        out.appendAscii("NULL");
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
}
