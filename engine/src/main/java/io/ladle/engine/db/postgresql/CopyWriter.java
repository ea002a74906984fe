package io.ladle.engine.db.postgresql;

import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.db.BackslashEscapes;
import io.ladle.engine.db.Destination;
import io.ladle.engine.db.RowWriter;
import io.ladle.engine.db.SqlErrors;
import java.sql.Connection;
import java.sql.SQLException;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;

/** Inserts each batch with one {@code COPY FROM}, sent piece by piece while the server works. */
final class CopyWriter implements RowWriter {
  static final String ESCAPED = "\b\f\n\r\t\013\\";
  static final String ESCAPE_LETTERS = "bfnrtv\\";
  static final String HEX_PREFIX = "\\\\x";

  private static final int PIECE_BYTES = 32 * 1024;
  private static final BackslashEscapes ESCAPES = new BackslashEscapes(ESCAPED, ESCAPE_LETTERS);

  private final CopyManager copies;
  private final String sql;
  private final int[] inserted;
  private final PostgresType[] types;
  private final ByteVector out = new ByteVector();

  CopyWriter(Connection connection, Destination destination) throws SQLException {
    copies = ((PGConnection) connection).getCopyAPI();
    sql = "COPY " + destination.quotedTableAndColumns() + " FROM STDIN";
    inserted = destination.written();
    types =
        destination.columns().stream()
            .map(column -> (PostgresType) column.mapping())
            .toArray(PostgresType[]::new);
  }

  @Override
  public void write(ColumnBatch batch, int from, int to) throws SQLException {
    CopyIn copy = copies.copyIn(sql);
    out.setSize(0);
    for (int row = from; row < to; row++) {
      for (int i = 0; i < inserted.length; i++) {
        appendCell(copy, batch, row, inserted[i]);
        out.append(i == inserted.length - 1 ? '\n' : '\t');
      }
      sendIfFull(copy);
    }
    copy.writeToCopy(out.array(), 0, out.size());
    long stored = copy.endCopy();
    if (stored != to - from) {
      throw SqlErrors.notStored();
    }
  }

  private void appendCell(CopyIn copy, ColumnBatch batch, int row, int column) throws SQLException {
    byte[] data = batch.bytes().array();
    int start = batch.start(row, column);
    int end = start + batch.length(row, column);
    PostgresType type = types[column];
    if (batch.isNull(row, column)) {
      out.appendAscii("\\N");
    } else if (type == PostgresType.BYTEA) {
      out.appendAscii(HEX_PREFIX);
      for (int at = start; at < end; at++) {
        out.appendHex(data[at]);
        sendIfFull(copy);
      }
    } else if (type.type() == DataType.TEXT) {
      for (int at = start; at < end; at += PIECE_BYTES) {
        ESCAPES.append(out, data, at, Math.min(end, at + PIECE_BYTES));
        sendIfFull(copy);
      }
    } else if (type.hasDate() && !PostgresDates.isOrdinary(data, start)) {
      out.appendAscii(PostgresDates.toServerSpelling(batch.string(row, column)));
    } else {
      out.append(data, start, end - start);
    }
  }

  private void sendIfFull(CopyIn copy) throws SQLException {
    if (out.size() >= PIECE_BYTES) {
      copy.writeToCopy(out.array(), 0, out.size());
      out.setSize(0);
    }
  }

  @Override
  public void close() {}
}
