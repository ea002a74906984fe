package io.ladle.engine.db;

import io.ladle.engine.Remedy;
import io.ladle.engine.batch.BadValueException;
import io.ladle.engine.batch.ColumnBatch;
import java.sql.Connection;
import java.sql.DataTruncation;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.time.DateTimeException;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Inserts rows as batches of a prepared statement. */
final class JdbcWriter implements RowWriter {
  private final PreparedStatement statement;
  private final List<DbColumn> columns;
  private final int[] inserted;

  JdbcWriter(Connection connection, Table table, List<DbColumn> columns, int[] inserted)
      throws SQLException {
    this.columns = columns;
    this.inserted = inserted;
    statement =
        connection.prepareStatement(
            String.format(
                "INSERT INTO %s (%s) VALUES (%s)",
                table.quotedName(),
                DbColumn.quotedNames(columns, inserted),
                StringUtils.repeat("?", ", ", inserted.length)));
  }

  @Override
  public void write(ColumnBatch batch, int from, int to) throws SQLException {
    statement.clearBatch();
    statement.clearWarnings();
    for (int row = from; row < to; row++) {
      for (int i = 0; i < inserted.length; i++) {
        bind(i + 1, batch, row, inserted[i]);
      }
      statement.addBatch();
    }
    statement.executeBatch();
    for (SQLWarning w = statement.getWarnings(); w != null; w = w.getNextWarning()) {
      if (w instanceof DataTruncation) {
        throw w;
      }
    }
  }

  private void bind(int parameter, ColumnBatch batch, int row, int column) throws SQLException {
    DbColumn target = columns.get(column);
    if (batch.isNull(row, column)) {
      statement.setNull(parameter, target.jdbcType());
      return;
    }
    try {
      target.mapping().bind(statement, parameter, batch.copy(row, column));
    } catch (DateTimeException e) {
      throw new BadValueException(row, column, "is outside the type's range", Remedy.CORRECT_INPUT);
    }
  }

  @Override
  public void close() throws SQLException {
    statement.close();
  }
}
