package io.ladle.engine.transfer;

import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.output.Output;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Lends a table's few files to its many chunks, and closes each once no chunk is left for it. */
final class Writers implements AutoCloseable {
  /** How much more than its share of the chunks a file may get, where one thread is the faster. */
  private static final double MOST_SHARES = 1.25;

  private final Output output;
  private final Queue<Slot> idle =
      new PriorityQueue<>(Comparator.comparingInt(slot -> slot.chunks));
  private final AtomicInteger opened = new AtomicInteger();
  private final double mostChunks;
  private int waiting;
  private int unfinished;

  Writers(Output output, int chunks, int files) {
    this.output = output;
    waiting = chunks;
    unfinished = chunks;
    mostChunks = MOST_SHARES * chunks / files;
    for (int i = 0; i < files; i++) {
      idle.add(new Slot());
    }
  }

  /** Lends the emptiest file for one attempt at a chunk. */
  synchronized Slot borrow() throws InterruptedIOException {
    try {
      while (idle.isEmpty() || idle.element().chunks >= mostChunks) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
    waiting--;
    return idle.remove();
  }

  /** A file, which is opened for its first row. */
  final class Slot {
    private @Nullable BatchWriter writer;
    private int chunks;

    void write(ColumnBatch batch) throws IOException {
      BatchWriter open = writer == null ? output.newWriter(opened.getAndIncrement()) : writer;
      writer = null;
      try {
        open.write(batch);
        writer = open;
      } finally {
        if (writer == null) {
          org.apache.hadoop.io.IOUtils.closeStream(open::abandon);
        }
      }
    }

    /** A chunk that is not complete may be tried again. */
    void giveBack(boolean complete) throws IOException {
      boolean isLast;
      synchronized (Writers.this) {
        waiting += complete ? 0 : 1;
        unfinished -= complete ? 1 : 0;
        chunks += complete ? 1 : 0;
        isLast = unfinished == 0;
        idle.add(this);
        Writers.this.notifyAll();
      }
      for (BatchWriter spare; (spare = takeWriter(false)) != null; ) {
        spare.close();
      }
      if (isLast && opened.get() == 0) {
        // Readers of a typed format need a file to learn the columns from.
        output.newWriter(opened.getAndIncrement()).close();
      }
    }
  }

  private synchronized @Nullable BatchWriter takeWriter(boolean evenIfNeeded) {
    for (Slot slot : idle) {
      BatchWriter writer = slot.writer;
      if (writer != null && (evenIfNeeded || waiting == 0)) {
        slot.writer = null;
        return writer;
      }
    }
    return null;
  }

  /** Abandons what a failure has left open. */
  @Override
  public void close() {
    for (BatchWriter writer; (writer = takeWriter(true)) != null; ) {
      org.apache.hadoop.io.IOUtils.closeStream(writer::abandon);
    }
  }
}
