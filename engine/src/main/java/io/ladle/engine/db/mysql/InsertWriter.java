package io.ladle.engine.db.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Inserts many rows with each statement, for a server that does not allow LOAD DATA LOCAL. */
final class InsertWriter extends MySqlWriter {
  /** Well under the smallest default packet limit (1 MB). Longer statements are no faster. */
  private static final int STATEMENT_BYTES = 128 * 1024;

  private final byte[] prefix;

  InsertWriter(Connection connection, Table table, List<DbColumn> columns, int[] inserted)
      throws SQLException {
    super(connection, columns, inserted);
    prefix =
        String.format(
                "INSERT INTO %s (%s) VALUES ",
                table.quotedName(), DbColumn.quotedNames(columns, inserted))
            .getBytes(UTF_8);
  }

  @Override
  void send(ColumnBatch batch, int from, int to) throws SQLException {
    int row = from;
    while (row < to) {
      int first = row;
      out.setSize(0);
      out.append(prefix);
      do {
        appendRow(batch, row++);
        out.append(',');
      } while (row < to && out.size() < prefix.length + STATEMENT_BYTES);
      execute(new String(out.array(), 0, out.size() - 1, UTF_8), row - first);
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
      } else {
        out.appendAscii(type == DataType.BINARY ? "X'" : "'");
        appendCell(batch, row, column);
        out.append('\'');
      }
    }
    out.append(')');
  }
}
