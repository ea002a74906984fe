package io.ladle.engine.value;

import io.ladle.engine.LadleException;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A count of rows, and for each column the sum of its values' hashes. Neither the order of the rows
 * nor the spelling of a value changes it. Each thread adds batches to one of its own, and any may
 * then add that to a shared total.
 */
public final class ColumnDigests {
  private static final long OF_NULL = 0x9e3779b97f4a7c15L;

  private final List<Column> columns;
  private final DataType[] types;
  private final long[] sums;
  private final ByteVector canonical = new ByteVector();
  private long rows;

  public ColumnDigests(List<Column> columns) {
    this.columns = columns;
    types = columns.stream().map(Column::type).toArray(DataType[]::new);
    sums = new long[types.length];
  }

  public void add(ColumnBatch batch) {
    for (int row = 0; row < batch.rows(); row++) {
      add(batch, row);
    }
  }

  public void add(ColumnBatch batch, int row) {
    rows++;
    for (int column = 0; column < sums.length; column++) {
      sums[column] += hashOfCell(batch, row, column);
    }
  }

  public void add(ColumnDigests other) {
    combine(other, 1);
  }

  public void subtract(ColumnDigests other) {
    combine(other, -1);
  }

  private synchronized void combine(ColumnDigests other, int sign) {
    rows += sign * other.rows;
    for (int column = 0; column < sums.length; column++) {
      sums[column] += sign * other.sums[column];
    }
  }

  public long rows() {
    return rows;
  }

  /** Returns the names of the columns whose values are not those of the other. */
  public List<String> differingFrom(ColumnDigests other) {
    return IntStream.range(0, sums.length)
        .filter(column -> sums[column] != other.sums[column])
        .mapToObj(column -> columns.get(column).name())
        .collect(Collectors.toList());
  }

  /** Fails a validation on any difference. The names read like "the files" and "table t". */
  public void requireSameAs(ColumnDigests expected, String name, String expectedName) {
    String failed = "Validation failed, so nothing was published: ";
    if (rows != expected.rows) {
      throw LadleException.data(
          failed
              + name
              + " have "
              + rows
              + " rows, and not the "
              + expected.rows
              + " of "
              + expectedName
              + ".",
          null);
    }
    List<String> differing = differingFrom(expected);
    if (!differing.isEmpty()) {
      throw LadleException.data(
          String.format(
              "%s%s differ from %s in the column%s %s.",
              failed,
              name,
              expectedName,
              differing.size() == 1 ? "" : "s",
              String.join(", ", differing)),
          null);
    }
  }

  /** Hashes some of a row's columns, and adds nothing. */
  public long hashOfKey(ColumnBatch batch, int row, int[] key) {
    long hash = 0;
    for (int column : key) {
      hash = mix(hash + hashOfCell(batch, row, column));
    }
    return hash;
  }

  private long hashOfCell(ColumnBatch batch, int row, int column) {
    if (batch.isNull(row, column)) {
      return OF_NULL;
    }
    if (types[column].mayBeEmpty()) {
      return hash(batch.bytes().array(), batch.start(row, column), batch.length(row, column));
    }
    canonical.setSize(0);
    CanonicalCells.append(types[column], batch, row, column, canonical);
    return hash(canonical.array(), 0, canonical.size());
  }

  /** Returns 64 evenly spread bits, which are not meant to withstand an attacker. */
  public static long hash(byte[] data, int start, int length) {
    long hash = mix(length + 1L);
    for (int at = start, end = start + length; at < end; ) {
      long word = 0;
      for (int stop = at + Math.min(Long.BYTES, end - at); at < stop; at++) {
        word = word << Byte.SIZE | (data[at] & 0xff);
      }
      hash = mix(hash ^ word);
    }
    return hash;
  }

  /** The finalizer of SplitMix64. */
  private static long mix(long value) {
    long mixed = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
    return mixed ^ (mixed >>> 31);
  }
}
