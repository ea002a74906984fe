package io.ladle.engine.batch;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Hashes some of each row's cells. Stored state depends on the result, so it must never change. */
public final class RowHash {
  private final int[] columns;
  private ByteBuffer words = ByteBuffer.allocate(0);

  /** It serves one thread. */
  public RowHash(int[] columns) {
    this.columns = columns.clone();
  }

  public long of(ColumnBatch batch, int row) {
    byte[] data = batch.bytes().array();
    if (words.array() != data) {
      words = ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN);
    }
    long hash = 0;
    for (int column : columns) {
      int length = batch.length(row, column);
      int at = batch.start(row, column);
      int end = at + length;
      for (; at + Long.BYTES <= end; at += Long.BYTES) {
        hash = mix(hash + words.getLong(at));
      }
      long rest = 0;
      for (; at < end; at++) {
        rest = rest << Byte.SIZE | (data[at] & 0xff);
      }
      hash = mix(mix(hash + rest) + length);
    }
    return hash;
  }

  private static long mix(long value) {
    long spread = (value ^ value >>> 32) * 0x9e37_79b9_7f4a_7c15L + 1;
    return (spread ^ spread >>> 29) * 0xbf58_476d_1ce4_e5b9L;
  }
}
