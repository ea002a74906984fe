package io.ladle.engine.batch;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** A reusable, growing run of bytes whose array is open to the hot loops that fill and read it. */
public final class ByteVector {
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 8;
  private static final byte[] HEX_DIGITS = "0123456789abcdef".getBytes(US_ASCII);

  private byte[] array = new byte[256];
  private int size;

  /** Returns the backing array, which any call that adds bytes may replace. */
  public byte[] array() {
    return array;
  }

  public int size() {
    return size;
  }

  /** Drops the tail, or takes in bytes that were written straight into the array. */
  public void setSize(int size) {
    this.size = size;
  }

  /** Makes room for {@code count} more bytes, and returns the array. */
  public byte[] reserve(long count) {
    if (count > array.length - size) {
      grow(size + count);
    }
    return array;
  }

  private void grow(long needed) {
    if (needed > LARGEST_ARRAY) {
      throw new OutOfMemoryError("A row is larger than 2 GB");
    }
    array = Arrays.copyOf(array, (int) Math.min(LARGEST_ARRAY, Math.max(needed, size * 3L / 2)));
  }

  public void append(int oneByte) {
    reserve(1)[size++] = (byte) oneByte;
  }

  public void append(byte[] source) {
    append(source, 0, source.length);
  }

  public void append(byte[] source, int start, int length) {
    System.arraycopy(source, start, reserve(length), size, length);
    size += length;
  }

  public void appendInt(int value) {
    ByteBuffer.wrap(reserve(Integer.BYTES)).putInt(size, value);
    size += Integer.BYTES;
  }

  public void appendLong(long value) {
    ByteBuffer.wrap(reserve(Long.BYTES)).putLong(size, value);
    size += Long.BYTES;
  }

  public void appendAscii(CharSequence text) {
    reserve(text.length());
    for (int i = 0; i < text.length(); i++) {
      array[size++] = (byte) text.charAt(i);
    }
  }

  public void appendHex(byte value) {
    reserve(2);
    array[size++] = HEX_DIGITS[(value >> 4) & 0xf];
    array[size++] = HEX_DIGITS[value & 0xf];
  }

  /** Puts a space between each two bytes. */
  public void appendSpacedHex(byte[] source, int start, int end) {
    byte[] target = reserve(3L * (end - start));
    int to = size;
    for (int at = start; at < end; at++, to += 3) {
      target[to] = HEX_DIGITS[(source[at] >> 4) & 0xf];
      target[to + 1] = HEX_DIGITS[source[at] & 0xf];
      target[to + 2] = ' ';
    }
    size = Math.max(size, to - 1);
  }

  /** Appends what one read of at most {@code count} bytes gives; false at the end of the input. */
  public boolean appendFrom(InputStream input, int count) throws IOException {
    int read = input.read(reserve(count), size, count);
    size += Math.max(0, read);
    return read >= 0;
  }

  public void appendAll(InputStream input) throws IOException {
    boolean more = true;
    while (more) {
      more = appendFrom(input, 64 * 1024);
    }
  }

  /** Whether {@code expected} stands in {@code data} at {@code start}, ending by {@code end}. */
  public static boolean startsWith(byte[] data, int start, int end, byte[] expected) {
    if (end - start < expected.length) {
      return false;
    }
    for (int i = 0; i < expected.length; i++) {
      if (data[start + i] != expected[i]) {
        return false;
      }
    }
    return true;
  }

  public static boolean equal(byte[] data, int start, int length, byte[] expected) {
    return length == expected.length && startsWith(data, start, start + length, expected);
  }
}
