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
import java.sql.Connection;
import java.sql.SQLException;
import java.util.StringJoiner;

/** Inserts each batch with one {@code LOAD DATA LOCAL}, served from memory. */
final class LoadDataWriter extends MySqlWriter {
  private static final byte[] NULL = {'\\', 'N'};

  /** More than an ordinary batch. A huge row ends its statement, which bounds the buffer. */
  private static final int MOST_BYTES = 16 << 20;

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
      load(0);
      return true;
    } catch (SQLException e) {
      return false;
    }
  }

  @Override
  public void write(ColumnBatch batch, int from, int to) throws SQLException {
    out.setSize(0);
    int first = from;
    for (int row = from; row < to; row++) {
      for (int i = 0; i < inserted.length; i++) {
        if (batch.isNull(row, inserted[i])) {
          out.append(NULL);
        } else {
          appendCell(batch, row, inserted[i]);
        }
        out.append(i == inserted.length - 1 ? '\n' : '\t');
      }
      if (row + 1 == to || out.size() >= MOST_BYTES) {
        load(row + 1 - first);
        first = row + 1;
        out.setSize(0);
      }
    }
  }

  private void load(int rows) throws SQLException {
    // While a stream is set, either driver serves it whatever name the server asks for.
    InputStream content = new ByteArrayInputStream(out.array(), 0, out.size());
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
