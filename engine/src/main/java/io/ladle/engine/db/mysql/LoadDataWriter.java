package io.ladle.engine.db.mysql;

import com.mysql.cj.conf.PropertyKey;
import com.mysql.cj.conf.RuntimeProperty;
import com.mysql.cj.jdbc.JdbcConnection;
import com.mysql.cj.jdbc.JdbcStatement;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.db.Destination;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Enumeration;
import java.util.StringJoiner;

/** Inserts each batch with one {@code LOAD DATA LOCAL}, served from memory. */
final class LoadDataWriter extends MySqlWriter {
  private static final byte[] NULL = {'\\', 'N'};

  /** Rows are spelled in pieces, so that the server works on one while the next is made. */
  private static final int PIECE_BYTES = 64 * 1024;

  private final String sql;
  private final Connection connection;

  LoadDataWriter(Connection connection, Destination destination) throws SQLException {
    super(connection, destination);
    this.connection = connection;

    StringJoiner targets = new StringJoiner(", ", " (", ")");
    StringJoiner conversions = new StringJoiner(", ", " SET ", "").setEmptyValue("");
    for (int column : inserted) {
      String name = destination.columns().get(column).quotedName();
      String variable = "@ladle" + column;
      boolean binary = types[column].type() == DataType.BINARY;
      if (binary || types[column].isStoredFromNumber()) {
        targets.add(variable);
        conversions.add(
            name + " = " + String.format(binary ? "UNHEX(%s)" : "CAST(%s AS UNSIGNED)", variable));
      } else {
        targets.add(name);
      }
    }
    sql =
        "LOAD DATA LOCAL INFILE 'ladle' INTO TABLE "
            + destination.table().quotedName()
            + " CHARACTER SET utf8mb4"
            + targets
            + conversions;
  }

  /** Tries a load of no rows, since the server, a proxy or an older driver may each refuse. */
  boolean isAllowed() {
    if (!ConnectorJ.isBehind(connection) && !MariaDbDriver.takesStream(statement)) {
      return false;
    }
    try {
      load(new ByteArrayInputStream(new byte[0]), 0);
      return true;
    } catch (SQLException e) {
      return false;
    }
  }

  @Override
  @SuppressWarnings("JdkObsolete") // SequenceInputStream takes nothing newer.
  public void write(ColumnBatch batch, int from, int to) throws SQLException {
    Enumeration<InputStream> pieces =
        new Enumeration<InputStream>() {
          private int row = from;

          @Override
          public boolean hasMoreElements() {
            return row < to;
          }

          @Override
          public InputStream nextElement() {
            out.setSize(0);
            while (row < to && out.size() < PIECE_BYTES) {
              appendRow(batch, row++);
            }
            return new ByteArrayInputStream(out.array(), 0, out.size());
          }
        };
    load(new SequenceInputStream(pieces), to - from);
  }

  private void appendRow(ColumnBatch batch, int row) {
    for (int i = 0; i < inserted.length; i++) {
      if (batch.isNull(row, inserted[i])) {
        out.append(NULL);
      } else {
        appendCell(batch, row, inserted[i]);
      }
      out.append(i == inserted.length - 1 ? '\n' : '\t');
    }
  }

  private void load(InputStream content, int rows) throws SQLException {
    // While a stream is set, either driver serves it whatever name the server asks for.
    if (MariaDbDriver.made(connection)) {
      MariaDbDriver.serve(statement, content);
      execute(sql, rows);
      return;
    }
    ((JdbcStatement) statement).setLocalInfileInputStream(content);
    RuntimeProperty<Boolean> servesStream =
        ((JdbcConnection) connection)
            .getPropertySet()
            .getBooleanProperty(PropertyKey.allowLoadLocalInfile);
    servesStream.setValue(true);
    try {
      execute(sql, rows);
    } finally {
      servesStream.setValue(false);
    }
  }
}
