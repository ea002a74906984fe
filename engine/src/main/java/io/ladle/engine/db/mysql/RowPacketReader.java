package io.ladle.engine.db.mysql;

import com.mysql.cj.NativeSession;
import com.mysql.cj.conf.PropertyKey;
import com.mysql.cj.jdbc.JdbcConnection;
import com.mysql.cj.protocol.FullReadInputStream;
import com.mysql.cj.protocol.SocketConnection;
import io.ladle.engine.Progress;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.JdbcReader;
import io.ladle.engine.db.Query;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;

/**
 * Reads MySQL's row packets from the driver's socket straight into the batch, and marks the cells
 * where they lie. The driver still logs in, decrypts and sends the query. It is also handed back
 * every packet that is not an ordinary row: the end of the result, an error, a row of 16 MB.
 */
final class RowPacketReader extends JdbcReader {
  private static final int HEADER = 4;
  private static final int CONTINUED = 0xff_ffff;

  /** 0xfe ends the result, and 0xff is an error. No row under 16 MB starts with either. */
  private static final int FIRST_STATUS = 0xfe;

  private final SocketConnection socket;
  private final FullReadInputStream input;

  /** What was read past the last whole row. */
  private final ByteVector unread = new ByteVector();

  RowPacketReader(Connection connection, Query query, List<DbColumn> columns, Progress progress)
      throws SQLException {
    super(connection, query, ConnectorJ.STREAM_ROWS, columns, progress);
    socket =
        ((NativeSession) ((JdbcConnection) connection).getSession())
            .getProtocol()
            .getSocketConnection();
    try {
      input = socket.getMysqlInput();
    } catch (IOException e) {
      throw lost(e);
    }
  }

  /** The driver's decompressing stream waits for as many bytes as it is asked for. */
  static boolean canRead(Connection connection) {
    return !((JdbcConnection) connection)
        .getPropertySet()
        .getBooleanProperty(PropertyKey.useCompression)
        .getValue();
  }

  @Override
  protected void fill(ColumnBatch batch) throws SQLException {
    ByteVector buffer = batch.bytes();
    buffer.append(unread.array(), 0, unread.size());
    unread.setSize(0);
    int at = 0;
    while (true) {
      byte[] data = buffer.array();
      int available = buffer.size() - at;
      int missing = 1;
      if (available > HEADER) {
        int length = TextRow.littleEndian(data, at, 3);
        if (length == CONTINUED || (data[at + HEADER] & 0xff) >= FIRST_STATUS) {
          handBack(batch, Arrays.copyOfRange(data, at, buffer.size()));
          return;
        }
        missing = HEADER + length - available;
        if (missing <= 0) {
          TextRow.markCells(batch, addRow(batch), at + HEADER, at + HEADER + length);
          at += HEADER + length;
          continue;
        }
      }
      int room = ColumnBatch.TARGET_BYTES - buffer.size();
      if (room < missing && batch.rows() > 0) {
        unread.append(data, at, available);
        return;
      }
      receive(buffer, Math.max(room, missing));
    }
  }

  private void receive(ByteVector buffer, int most) throws SQLException {
    try {
      if (!buffer.appendFrom(input, most)) {
        throw new EOFException("the server closed it");
      }
    } catch (IOException e) {
      throw lost(e);
    }
  }

  /** The driver uses all of {@code taken}: nothing follows a status, and a long row is longer. */
  private void handBack(ColumnBatch batch, byte[] taken) throws SQLException {
    socket.setMysqlInput(
        new FullReadInputStream(new SequenceInputStream(new ByteArrayInputStream(taken), input)));
    try {
      readRow(batch);
    } finally {
      socket.setMysqlInput(input);
    }
  }

  private static SQLException lost(IOException cause) {
    return new SQLException("The connection was lost: " + cause.getMessage(), "08S01", cause);
  }
}
