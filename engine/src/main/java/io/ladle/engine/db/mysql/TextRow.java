package io.ladle.engine.db.mysql;

import io.ladle.engine.batch.ColumnBatch;
import java.sql.SQLException;

/** A row of MySQL's text protocol: each cell follows its length. */
final class TextRow {
  private static final int NULL_CELL = 0xfb;
  private static final int TWO_BYTE_LENGTH = 0xfc;
  private static final int THREE_BYTE_LENGTH = 0xfd;

  private TextRow() {}

  /** Marks the cells of a row that lies in the batch's own buffer. */
  static void markCells(ColumnBatch batch, int row, int start, int end) throws SQLException {
    byte[] data = batch.bytes().array();
    int at = start;
    for (int column = 0; column < batch.columns(); column++) {
      int length = data[at++] & 0xff;
      if (length == NULL_CELL) {
        batch.setNull(row, column);
        continue;
      }
      if (length > NULL_CELL) {
        int width = length == TWO_BYTE_LENGTH ? 2 : length == THREE_BYTE_LENGTH ? 3 : Long.BYTES;
        length = littleEndian(data, at, width);
        at += width;
      }
      batch.setSlice(row, column, at, length);
      at += length;
    }
    if (at != end) {
      throw new SQLException(
          "A row does not have the columns that the query had when it was planned");
    }
  }

  /** No row is longer than 1 GB, so four bytes hold any length. */
  static int littleEndian(byte[] data, int at, int width) {
    int two = (data[at] & 0xff) | (data[at + 1] & 0xff) << 8;
    int three = width == 2 ? two : two | (data[at + 2] & 0xff) << 16;
    return width <= 3 ? three : three | data[at + 3] << 24;
  }
}
