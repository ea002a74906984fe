package io.ladle.engine.merge;

import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.GroupingWriter;
import io.ladle.engine.value.ColumnDigests;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Finds the rows that lose to another with the same key, in bounded memory. Keys wait in buckets by
 * their hash, and one bucket at a time is decided. All the new rows must enter before any old one.
 */
final class Contest implements AutoCloseable {
  /** Hears of each row that is to go. */
  interface Losers {
    void add(int file, long position) throws IOException;
  }

  private static final int KEY = 0;
  private static final int CHECK = 1;
  private static final int PLACE = 2;
  private static final int BUCKETS = 256;
  private static final int FILTER_BITS = 1 << 26;

  /** Past this, a bucket is large because one key repeats, which takes no memory. */
  private static final int DEEPEST = 3;

  /** What the map spends on a key besides its bytes. */
  private static final int OVERHEAD = 200;

  private static final String[] NAMES =
      IntStream.range(0, BUCKETS).mapToObj(Integer::toString).toArray(String[]::new);

  private final MergeKey key;
  private final int newFiles;
  private final long memory;
  private final Losers losers;
  private final BitSet filter = new BitSet(FILTER_BITS);
  private final ColumnBatch entries = new ColumnBatch(3);
  private final BatchWriter buckets;
  private long addedKeys;

  /** The files are numbered from 0, the new ones first. */
  Contest(MergeKey key, int newFiles, long memory, Losers losers) {
    this.key = key;
    this.newFiles = newFiles;
    this.memory = memory;
    this.losers = losers;
    buckets = new GroupingWriter(new Buckets(0), memory);
  }

  void enter(int file, ColumnBatch batch) throws IOException {
    entries.clear();
    ByteVector bytes = entries.bytes();
    for (int row = 0; row < batch.rows(); row++) {
      int start = bytes.size();
      key.appendKey(batch, row, bytes);
      int check = bytes.size();
      if (!passesFilter(file, ColumnDigests.hash(bytes.array(), start, check - start))) {
        bytes.setSize(start);
        continue;
      }
      key.appendCheck(batch, row, bytes);
      int place = bytes.size();
      bytes.appendInt(file);
      bytes.appendLong(batch.position(row));
      int entry = entries.addRow(0);
      entries.setSlice(entry, KEY, start, check - start);
      entries.setSlice(entry, CHECK, check, place - check);
      entries.setSlice(entry, PLACE, place, bytes.size() - place);
    }
    buckets.write(entries);
  }

  /** Marks a new key, and turns away most of the old ones that no new row has. */
  private boolean passesFilter(int file, long hash) {
    int one = (int) hash & (FILTER_BITS - 1);
    int other = (int) (hash >>> Integer.SIZE) & (FILTER_BITS - 1);
    if (file < newFiles) {
      filter.set(one);
      filter.set(other);
    }
    return filter.get(one) && filter.get(other);
  }

  /** Names the losers, and returns how many of the new rows' keys no old row has. */
  long decide() throws IOException {
    buckets.close();
    return addedKeys;
  }

  @Override
  public void close() throws IOException {
    buckets.abandon();
  }

  private static ByteBuffer placeOf(ColumnBatch entries, int row) {
    return ByteBuffer.wrap(
        entries.bytes().array(), entries.start(row, PLACE), entries.length(row, PLACE));
  }

  /** Splits by one byte of the hash, and by the next where a bucket would not fit in memory. */
  private final class Buckets implements GroupingWriter.Groups {
    private final int depth;
    private final long[] sizes = new long[BUCKETS];

    Buckets(int depth) {
      this.depth = depth;
    }

    @Override
    public String groupOf(ColumnBatch batch, int row) {
      int length = batch.length(row, KEY);
      long hash = ColumnDigests.hash(batch.bytes().array(), batch.start(row, KEY), length);
      int bucket = (int) (hash >>> (Byte.SIZE * depth)) & (BUCKETS - 1);
      if (placeOf(batch, row).getInt() < newFiles) {
        sizes[bucket] += length + batch.length(row, CHECK) + OVERHEAD;
      }
      return NAMES[bucket];
    }

    @Override
    public BatchWriter open(String bucket) {
      return sizes[Integer.parseInt(bucket)] > memory && depth < DEEPEST
          ? new GroupingWriter(new Buckets(depth + 1), memory)
          : new Bucket();
    }
  }

  private static final class Version {
    final String check;
    final int file;
    final long position;
    boolean metOld;

    Version(ColumnBatch entries, int row) {
      ByteBuffer place = placeOf(entries, row);
      check = entries.string(row, CHECK);
      file = place.getInt();
      position = place.getLong();
    }
  }

  private final class Bucket implements BatchWriter {
    private final Map<ByteBuffer, Version> newest = new HashMap<>();

    @Override
    public void write(ColumnBatch batch) throws IOException {
      for (int row = 0; row < batch.rows(); row++) {
        ByteBuffer name = ByteBuffer.wrap(batch.copy(row, KEY));
        Version comer = new Version(batch, row);
        Version holder = newest.get(name);
        boolean isNew = comer.file < newFiles;
        if (holder != null) {
          int order = MergeKey.compare(comer.check, holder.check);
          boolean wins = order > 0 || (order == 0 && isNew);
          Version loser = wins ? holder : comer;
          losers.add(loser.file, loser.position);
          Version winner = wins ? comer : holder;
          winner.metOld = !isNew;
          newest.put(name, winner);
        } else if (isNew) {
          newest.put(name, comer);
        }
      }
    }

    @Override
    public void close() {
      addedKeys += newest.values().stream().filter(version -> !version.metOld).count();
    }
  }
}
