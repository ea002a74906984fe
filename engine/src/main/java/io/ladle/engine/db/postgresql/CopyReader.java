package io.ladle.engine.db.postgresql;

import io.ladle.engine.Progress;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Query;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;
import org.postgresql.core.BaseConnection;

/** Streams a query through {@code COPY TO}, which gives each row as one line of escaped text. */
final class CopyReader implements BatchReader {
  /** The byte that each letter after a backslash stands for. */
  private static final byte[] UNESCAPED = new byte[256];

  static {
    for (int i = 0; i < CopyWriter.ESCAPED.length(); i++) {
      UNESCAPED[CopyWriter.ESCAPE_LETTERS.charAt(i)] = (byte) CopyWriter.ESCAPED.charAt(i);
    }
  }

  private final Connection connection;
  private final CopyOut copy;
  private final List<DbColumn> columns;
  private final boolean[] binary;
  private final Progress progress;
  private long rows;
  private boolean finished;

  CopyReader(Connection connection, Query query, List<DbColumn> columns, Progress progress)
      throws SQLException {
    this.connection = connection;
    this.columns = columns;
    this.progress = progress;
    binary = new boolean[columns.size()];
    for (int i = 0; i < binary.length; i++) {
      binary[i] = columns.get(i).mapping() == PostgresType.BYTEA;
    }
    // What a statement would do to {fn now()} and to ??, the driver's spelling of the operator ?.
    String sql =
        ((BaseConnection) connection)
            .getQueryExecutor()
            .createQuery(query.toString(), true, false)
            .query
            .getNativeSql();
    copy = ((PGConnection) connection).getCopyAPI().copyOut("COPY (" + sql + "\n) TO STDOUT");
    if (copy.getFieldCount() != columns.size()) {
      throw new SQLException("The query does not have the columns that it had when it was planned");
    }
  }

  @Override
  public boolean read(ColumnBatch batch) throws SQLException {
    batch.clear();
    while (!finished && batch.bytes().size() < ColumnBatch.TARGET_BYTES) {
      byte[] line = copy.readFromCopy();
      finished = line == null;
      if (line != null) {
        addRow(batch, line);
      }
    }
    DbColumn.normalize(columns, batch, progress);
    return batch.rows() > 0;
  }

  private void addRow(ColumnBatch batch, byte[] line) {
    ByteVector buffer = batch.bytes();
    int at = buffer.size();
    buffer.append(line);
    byte[] data = buffer.array();
    int row = batch.addRow(++rows);
    for (int column = 0; column < binary.length; column++) {
      int start = at;
      boolean escaped = false;
      for (byte each; (each = data[at]) != '\t' && each != '\n'; at++) {
        escaped |= each == '\\';
      }
      if (!escaped) {
        batch.setSlice(row, column, start, at - start);
      } else if (data[start] == '\\' && data[start + 1] == 'N') {
        batch.setNull(row, column);
      } else {
        int end = binary[column] ? decodeHex(data, start, at) : unescape(data, start, at);
        batch.setSlice(row, column, start, end - start);
      }
      at++;
    }
  }

  /** Works in place, and returns the new end. */
  private static int unescape(byte[] data, int start, int end) {
    int to = start;
    for (int from = start; from < end; from++) {
      data[to++] = data[from] == '\\' ? UNESCAPED[data[++from]] : data[from];
    }
    return to;
  }

  /** Reads {@code \\x00ff} in place, and returns the new end. */
  private static int decodeHex(byte[] data, int start, int end) {
    int to = start;
    for (int from = start + CopyWriter.HEX_PREFIX.length(); from < end; from += 2) {
      data[to++] = (byte) (hexDigit(data[from]) << 4 | hexDigit(data[from + 1]));
    }
    return to;
  }

  private static int hexDigit(byte digit) {
    return (digit & 0xf) + 9 * (digit >> 6);
  }

  @Override
  public void close() throws SQLException {
    if (!finished) {
      connection.abort(Runnable::run);
    }
  }
}
