package io.ladle.engine.batch;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes each group of rows to a file of its own, one after another, in bounded memory however the
 * groups are mixed. Rows wait in memory, and past its limit in a local file that has no name.
 */
public final class GroupingWriter implements BatchWriter {
  /** What tells groups apart, and where each goes. */
  public interface Groups {
    String groupOf(ColumnBatch batch, int row);

    BatchWriter open(String group) throws IOException;

    /** Describes a bad value. It may be found when the caller's batch has long moved on. */
    default RuntimeException failure(BadValueException cause, ColumnBatch batch) {
      return cause;
    }
  }

  private final Groups groups;
  private final long memoryLimit;
  private final Map<String, Waiting> waiting = new TreeMap<>();
  private long memory;
  private int columns;
  private @Nullable FileChannel overflow;

  /** Each cell is its length, or -1 for NULL, and its bytes. */
  private static final class Waiting {
    ByteVector cells = new ByteVector();

    /** The start and the length of each piece in the local file. */
    final List<long[]> pieces = new ArrayList<>();
  }

  public GroupingWriter(Groups groups, long memoryLimit) {
    this.groups = groups;
    this.memoryLimit = memoryLimit;
  }

  @Override
  public void write(ColumnBatch batch) throws IOException {
    columns = batch.columns();
    for (int row = 0; row < batch.rows(); row++) {
      ByteVector cells =
          waiting.computeIfAbsent(groups.groupOf(batch, row), group -> new Waiting()).cells;
      memory -= cells.array().length;
      for (int column = 0; column < columns; column++) {
        int length = batch.length(row, column);
        cells.appendInt(length);
        cells.append(batch.bytes().array(), batch.start(row, column), Math.max(0, length));
      }
      memory += cells.array().length;
    }
    if (memory > memoryLimit) {
      spill();
    }
  }

  private void spill() throws IOException {
    if (overflow == null) {
      overflow =
          FileChannel.open(
              Files.createTempFile("ladle-", ""),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
    }
    for (Waiting group : waiting.values()) {
      ByteBuffer piece = ByteBuffer.wrap(group.cells.array(), 0, group.cells.size());
      if (piece.hasRemaining()) {
        group.pieces.add(new long[] {overflow.position(), piece.remaining()});
        while (piece.hasRemaining()) {
          overflow.write(piece);
        }
        group.cells = new ByteVector();
      }
    }
    memory = 0;
  }

  @Override
  public void close() throws IOException {
    try (FileChannel spilled = overflow) {
      for (Map.Entry<String, Waiting> entry : waiting.entrySet()) {
        Waiting group = entry.getValue();
        try (BatchWriter file = groups.open(entry.getKey())) {
          for (long[] piece : group.pieces) {
            ByteBuffer cells = ByteBuffer.allocate((int) piece[1]);
            while (cells.hasRemaining()) {
              Objects.requireNonNull(spilled).read(cells, piece[0] + cells.position());
            }
            copy(cells.array(), cells.capacity(), file);
          }
          copy(group.cells.array(), group.cells.size(), file);
        }
        entry.setValue(new Waiting());
      }
    }
  }

  @Override
  public void abandon() throws IOException {
    waiting.clear();
    close();
  }

  private void copy(byte[] cells, int size, BatchWriter file) throws IOException {
    ByteBuffer lengths = ByteBuffer.wrap(cells);
    ColumnBatch batch = new ColumnBatch(columns);
    for (int at = 0; at < size; batch.clear()) {
      while (at < size
          && batch.bytes().size() < ColumnBatch.TARGET_BYTES
          && batch.rows() < ColumnBatch.TARGET_BYTES) {
        int row = batch.addRow(0);
        for (int column = 0; column < columns; column++) {
          int length = lengths.getInt(at);
          at += Integer.BYTES;
          if (length < 0) {
            batch.setNull(row, column);
          } else {
            batch.set(row, column, cells, at, length);
            at += length;
          }
        }
      }
      try {
        file.write(batch);
      } catch (BadValueException e) {
        throw groups.failure(e, batch);
      }
    }
  }
}
