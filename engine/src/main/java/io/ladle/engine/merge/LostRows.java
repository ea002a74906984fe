package io.ladle.engine.merge;

import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.GroupingWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;

/** Takes the places of lost rows in any order, and gives them back one file at a time. */
final class LostRows implements AutoCloseable {
  /** Hears of a file and the positions that it keeps. */
  interface Visitor {
    void visit(int file, LongPredicate keeps) throws IOException;
  }

  /** No row has it. */
  private static final long NOWHERE = 0;

  private final Map<String, Integer> files = new HashMap<>();

  /** For each file, a name by which those of one folder follow one another. */
  private final List<String> names = new ArrayList<>();

  private final ColumnBatch waiting = new ColumnBatch(1);
  private final BatchWriter byFile;
  private Visitor visitor = (file, keeps) -> {};

  LostRows(List<Part> parts, long memory) {
    for (Part part : parts) {
      String name = String.format(Locale.ROOT, "%s\0%010d", part.folder, names.size());
      files.put(name, names.size());
      names.add(name);
    }
    byFile =
        new GroupingWriter(
            new GroupingWriter.Groups() {
              @Override
              public String groupOf(ColumnBatch batch, int row) {
                return names.get((int) batch.position(row));
              }

              @Override
              public BatchWriter open(String name) {
                return new OfFile(Objects.requireNonNull(files.get(name)));
              }
            },
            memory);
  }

  void add(int file, long position) throws IOException {
    waiting.setSlice(waiting.addRow(file), 0, waiting.bytes().size(), Long.BYTES);
    waiting.bytes().appendLong(position);
    if (waiting.bytes().size() >= ColumnBatch.TARGET_BYTES) {
      byFile.write(waiting);
      waiting.clear();
    }
  }

  /** Visits, folder by folder, the files that have lost a row or are {@code chosen}. */
  void visit(IntPredicate chosen, Visitor visitor) throws IOException {
    for (int file = 0; file < names.size(); file++) {
      if (chosen.test(file)) {
        add(file, NOWHERE);
      }
    }
    this.visitor = visitor;
    byFile.write(waiting);
    byFile.close();
  }

  @Override
  public void close() throws IOException {
    byFile.abandon();
  }

  private final class OfFile implements BatchWriter {
    private final int file;
    private final BitSet lost = new BitSet();

    OfFile(int file) {
      this.file = file;
    }

    @Override
    public void write(ColumnBatch batch) {
      ByteBuffer positions = ByteBuffer.wrap(batch.bytes().array());
      for (int row = 0; row < batch.rows(); row++) {
        lost.set(Math.toIntExact(positions.getLong(batch.start(row, 0))));
      }
    }

    @Override
    public void close() throws IOException {
      visitor.visit(file, position -> position >= lost.length() || !lost.get((int) position));
    }
  }
}
