package io.ladle.engine.format.parquet;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The values of a page or a dictionary, one after another in Parquet's PLAIN encoding. */
final class PlainValues {
  private byte[] array = new byte[64];

  /** A view of the array, which always has a word to spare after the last value. */
  private ByteBuffer words = view(array);

  /** Where each value starts, and then where the last one ends. */
  private int[] starts = new int[16];

  private int count;

  private static ByteBuffer view(byte[] array) {
    return ByteBuffer.wrap(array).order(ByteOrder.LITTLE_ENDIAN);
  }

  int count() {
    return count;
  }

  byte[] array() {
    return array;
  }

  int size() {
    return starts[count];
  }

  int start(int index) {
    return starts[index];
  }

  int length(int index) {
    return starts[index + 1] - starts[index];
  }

  long memory() {
    return array.length + (long) Integer.BYTES * starts.length;
  }

  /** Keeps only the first values. */
  void truncate(int kept) {
    count = kept;
  }

  /** Returns eight bytes as a little-endian number. */
  long word(int at) {
    return words.getLong(at);
  }

  /** As {@link #word(int)}, with zeros after the first {@code length} bytes, of at least one. */
  long word(int at, int length) {
    return word(at) & (-1L >>> (Long.SIZE - Math.min(length, Long.BYTES) * Byte.SIZE));
  }

  /** Adds the lowest {@code width} bytes of a number, lowest first. */
  void addNumber(long value, int width) {
    int at = add(width);
    words.putLong(at, value);
  }

  void addBytes(byte[] source, int start, int length) {
    int at = add(length);
    System.arraycopy(source, start, array, at, length);
  }

  void addLengthAndBytes(byte[] source, int start, int length) {
    int at = add(Integer.BYTES + length);
    words.putInt(at, length);
    System.arraycopy(source, start, array, at + Integer.BYTES, length);
  }

  /** Empties this into {@link #array}, after a head, and returns their joint length. */
  int drainAfter(byte[] head, int length) {
    int size = size();
    add(length);
    System.arraycopy(array, 0, array, length, size);
    System.arraycopy(head, 0, array, 0, length);
    count = 0;
    return length + size;
  }

  private int add(int length) {
    int at = starts[count];
    if (length > array.length - at - Long.BYTES || count + 1 == starts.length) {
      grow(at + (long) length + Long.BYTES);
    }
    starts[++count] = at + length;
    return at;
  }

  private void grow(long needed) {
    if (count + 1 == starts.length) {
      starts = Arrays.copyOf(starts, starts.length * 3 / 2);
    }
    if (needed > array.length) {
      // The margin is capped so that a huge cell is not followed by as much again of nothing.
      array = Arrays.copyOf(array, Math.toIntExact(needed + Math.min(needed / 2, 1 << 20)));
      words = view(array);
    }
  }
}
