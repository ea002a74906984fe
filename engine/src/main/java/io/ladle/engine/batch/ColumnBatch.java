package io.ladle.engine.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The rows between a reader and a writer. Each cell is a slice of one shared buffer, spelled as its
 * {@link DataType} says, so a reader can fill the buffer straight from a socket or a file and only
 * mark where the cells are. A batch is reused, and belongs to one thread at a time.
 */
public final class ColumnBatch {
  /** About how many bytes a reader puts in one batch: small enough to stay in a core's cache. */
  public static final int TARGET_BYTES = 128 * 1024;

  private static final int NULL = -1;

  private final int columns;
  private final ByteVector bytes;

  /** The start and the length of each cell, row after row. */
  private int[] slices = new int[0];

  private long[] positions = new long[0];
  private int rows;

  public ColumnBatch(int columns) {
    this(columns, new ByteVector());
  }

  /** Makes a batch on the buffer of another, so that one can {@link #project} the other. */
  public ColumnBatch(int columns, ByteVector bytes) {
    this.columns = columns;
    this.bytes = bytes;
  }

  /**
   * Takes the rows of a batch on the same buffer. Each column here is the one there that {@code
   * origins} names, or NULL for -1.
   */
  public ColumnBatch project(ColumnBatch from, int[] origins) {
    rows = 0;
    for (int row = 0; row < from.rows; row++) {
      addRow(from.positions[row]);
      for (int column = 0; column < columns; column++) {
        int origin = origins[column];
        setSlice(
            row,
            column,
            origin < 0 ? 0 : from.start(row, origin),
            origin < 0 ? NULL : from.length(row, origin));
      }
    }
    return this;
  }

  /** Returns this batch if it is on that buffer, or else a new one that is. */
  public ColumnBatch on(ByteVector buffer) {
    return bytes.equals(buffer) ? this : new ColumnBatch(columns, buffer);
  }

  /** Drops the rows whose positions are not accepted. */
  public void retain(LongPredicate keeps) {
    retainRows(row -> keeps.test(positions[row]));
  }

  /**
   * Takes out the other rows. {@code wanted} is asked once for each, in order, and may look at it.
   */
  public void retainRows(IntPredicate wanted) {
    int kept = 0;
    for (int row = 0; row < rows; row++) {
      if (wanted.test(row)) {
        System.arraycopy(slices, row * columns * 2, slices, kept * columns * 2, columns * 2);
        positions[kept++] = positions[row];
      }
    }
    rows = kept;
  }

  public void clear() {
    rows = 0;
    bytes.setSize(0);
  }

  public int rows() {
    return rows;
  }

  public int columns() {
    return columns;
  }

  public ByteVector bytes() {
    return bytes;
  }

  /** Adds a row, every cell of which the caller must then set, and returns its index. */
  public int addRow(long position) {
    if (rows == positions.length) {
      positions = Arrays.copyOf(positions, Math.max(16, rows * 2));
      slices = Arrays.copyOf(slices, positions.length * columns * 2);
    }
    positions[rows] = position;
    return rows++;
  }

  /** Returns the row's line or number in its file or query, counted from 1. */
  public long position(int row) {
    return positions[row];
  }

  public void setSlice(int row, int column, int start, int length) {
    int cell = (row * columns + column) * 2;
    slices[cell] = start;
    slices[cell + 1] = length;
  }

  public void setNull(int row, int column) {
    setSlice(row, column, 0, NULL);
  }

  /** Copies a value to the end of the buffer. */
  public void set(int row, int column, byte @Nullable [] value) {
    if (value == null) {
      setNull(row, column);
    } else {
      setSlice(row, column, bytes.size(), value.length);
      bytes.append(value);
    }
  }

  public void set(int row, int column, byte[] source, int start, int length) {
    setSlice(row, column, bytes.size(), length);
    bytes.append(source, start, length);
  }

  /** Adds a copy of another batch's row. */
  public void copyRow(ColumnBatch from, int fromRow) {
    int row = addRow(from.position(fromRow));
    for (int column = 0; column < columns; column++) {
      if (from.isNull(fromRow, column)) {
        setNull(row, column);
      } else {
        set(
            row,
            column,
            from.bytes.array(),
            from.start(fromRow, column),
            from.length(fromRow, column));
      }
    }
  }

  public void setAscii(int row, int column, CharSequence value) {
    setSlice(row, column, bytes.size(), value.length());
    bytes.appendAscii(value);
  }

  public boolean isNull(int row, int column) {
    return length(row, column) == NULL;
  }

  public int start(int row, int column) {
    return slices[(row * columns + column) * 2];
  }

  /** Returns the cell's length in bytes, which is negative for NULL. */
  public int length(int row, int column) {
    return slices[(row * columns + column) * 2 + 1];
  }

  public byte[] copy(int row, int column) {
    int start = start(row, column);
    return Arrays.copyOfRange(bytes.array(), start, start + length(row, column));
  }

  public String string(int row, int column) {
    return new String(bytes.array(), start(row, column), length(row, column), UTF_8);
  }
}
