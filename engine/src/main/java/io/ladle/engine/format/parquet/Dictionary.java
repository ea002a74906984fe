package io.ladle.engine.format.parquet;

import java.util.Arrays;
import java.util.function.LongUnaryOperator;

/**
 * Numbers the distinct values of a column chunk. A value of at most eight bytes is its own key; a
 * longer one is hashed, and then compared.
 */
final class Dictionary {
  /** Readers hold a dictionary whole, and expect no more than parquet-java's default. */
  private static final int LARGEST = 1 << 20;

  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

  /** Short strings lack this bit, as they start with their length. Other types have one width. */
  private static final long HASHED = 0x80;

  private final PlainValues entries = new PlainValues();

  /** An open-addressing table, at most a quarter full, of each entry's id plus one. */
  private int[] slots = new int[256];

  /** By id, so that they lie close together. */
  private long[] keys = new long[slots.length / 4];

  PlainValues entries() {
    return entries;
  }

  long memory() {
    return entries.memory() + (long) Integer.BYTES * slots.length + (long) Long.BYTES * keys.length;
  }

  /**
   * Finds or adds each value, and puts its id in {@code ids}. If they do not fit, it returns false,
   * keeps the entries that it had, and must be given no more.
   */
  boolean encode(PlainValues page, int[] ids) {
    int before = entries.count();
    for (int i = 0; i < ids.length; i++) {
      int start = page.start(i);
      int length = page.length(i);
      boolean isShort = length <= Long.BYTES;
      long key = isShort ? page.word(start, length) : hash(page, start, length);
      int slot = firstSlot(key);
      int id = slots[slot] - 1;
      while (id >= 0 && !(keys[id] == key && (isShort || equal(id, page, start, length)))) {
        slot = nextSlot(slot);
        id = slots[slot] - 1;
      }
      if (id < 0 && length > LARGEST - entries.size()) {
        entries.truncate(before);
        return false;
      }
      if (id < 0) {
        entries.addBytes(page.array(), start, length);
        id = number(key, slot);
      }
      ids[i] = id;
    }
    return true;
  }

  /** The same for numbers, whose entries are the lowest {@code width} bytes of {@code plain}'s. */
  boolean encode(long[] page, int width, LongUnaryOperator plain, int[] ids) {
    int before = entries.count();
    for (int i = 0; i < ids.length; i++) {
      long key = page[i];
      int slot = firstSlot(key);
      int id = slots[slot] - 1;
      while (id >= 0 && keys[id] != key) {
        slot = nextSlot(slot);
        id = slots[slot] - 1;
      }
      if (id < 0 && width > LARGEST - entries.size()) {
        entries.truncate(before);
        return false;
      }
      if (id < 0) {
        entries.addNumber(plain.applyAsLong(key), width);
        id = number(key, slot);
      }
      ids[i] = id;
    }
    return true;
  }

  /** The last word overlaps the one before it, so that none has to be masked. */
  private static long hash(PlainValues page, int start, int length) {
    int last = start + length - Long.BYTES;
    long hash = page.word(last);
    for (int at = start; at < last; at += Long.BYTES) {
      hash = Long.rotateLeft(hash * GOLDEN_RATIO, 29) ^ page.word(at);
    }
    return hash | HASHED;
  }

  private boolean equal(int id, PlainValues page, int start, int length) {
    if (entries.length(id) != length) {
      return false;
    }
    int entry = entries.start(id);
    int last = length - Long.BYTES;
    long difference = entries.word(entry + last) ^ page.word(start + last);
    for (int i = 0; i < last; i += Long.BYTES) {
      difference |= entries.word(entry + i) ^ page.word(start + i);
    }
    return difference == 0;
  }

  /** Puts the newest entry into a free slot, and returns its id. */
  private int number(long key, int slot) {
    int id = entries.count() - 1;
    keys[id] = key;
    slots[slot] = id + 1;
    if (id + 1 == keys.length) {
      grow();
    }
    return id;
  }

  private void grow() {
    slots = new int[slots.length * 2];
    for (int id = 0; id < keys.length; id++) {
      int slot = firstSlot(keys[id]);
      while (slots[slot] != 0) {
        slot = nextSlot(slot);
      }
      slots[slot] = id + 1;
    }
    keys = Arrays.copyOf(keys, keys.length * 2);
  }

  /** Folds the key first, since doubles may differ only in their high bytes. */
  private int firstSlot(long key) {
    long mixed = (key ^ (key >>> Integer.SIZE)) * GOLDEN_RATIO;
    return (int) (mixed >>> Long.numberOfLeadingZeros(slots.length - 1L));
  }

  private int nextSlot(int slot) {
    return (slot + 1) & (slots.length - 1);
  }
}
