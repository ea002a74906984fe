package io.ladle.engine.format.parquet;

import io.ladle.engine.batch.ByteVector;
import java.util.Arrays;
import org.apache.parquet.column.values.bitpacking.BytePacker;
import org.apache.parquet.column.values.bitpacking.Packer;

/**
 * Parquet's hybrid of repeated and bit-packed numbers, for a whole page. The library's encoder
 * takes one number at a time, which costs several times as much to run and to compile.
 */
final class Runs {
  /** How many numbers are packed together, and the fewest that make a repeated run. */
  static final int GROUP = 8;

  /** As in parquet-java, whose runs have a header of one byte. */
  private static final int MOST_PACKED = 63 * GROUP;

  private final int[] numbers;
  private final int bits;
  private final BytePacker packer;
  private final ByteVector out;

  private Runs(int[] numbers, int bits, ByteVector out) {
    this.numbers = numbers;
    this.bits = bits;
    this.out = out;
    packer = Packer.LITTLE_ENDIAN.newBytePacker(bits);
  }

  /** Appends numbers that each fit in {@code bits}. */
  static void write(int[] numbers, int bits, ByteVector out) {
    Runs runs = new Runs(numbers, bits, out);
    for (int at = 0; at < numbers.length; ) {
      at = runs.repeatsAt(at) ? runs.repeat(at) : runs.pack(at);
    }
  }

  /** Whether a whole group, or all that is left, is one number. */
  private boolean repeatsAt(int at) {
    int difference = 0;
    for (int i = 1; i < GROUP; i++) {
      difference |= numbers[at] ^ numbers[Math.min(at + i, numbers.length - 1)];
    }
    return difference == 0;
  }

  /** Returns where the run ends. */
  private int repeat(int from) {
    int to = from;
    while (to < numbers.length && numbers[to] == numbers[from]) {
      to++;
    }
    writeRepeated(numbers[from], to - from, bits, out);
    return to;
  }

  static void writeRepeated(int number, int count, int bits, ByteVector out) {
    int header = count << 1;
    for (; header >= 0x80; header >>>= 7) {
      out.append(header | 0x80);
    }
    out.append(header);
    for (int shift = 0; shift < bits; shift += Byte.SIZE) {
      out.append(number >>> shift);
    }
  }

  /** Returns where the run ends, which is past the last number if its group is padded. */
  private int pack(int from) {
    byte[] target = out.reserve(1 + (long) MOST_PACKED / GROUP * bits);
    int end = out.size() + 1;
    int at = from;
    do {
      if (at + GROUP <= numbers.length) {
        packer.pack8Values(numbers, at, target, end);
      } else {
        packer.pack8Values(Arrays.copyOfRange(numbers, at, at + GROUP), 0, target, end);
      }
      at += GROUP;
      end += bits;
    } while (at < numbers.length && at - from < MOST_PACKED && !repeatsAt(at));
    target[out.size()] = (byte) ((((at - from) / GROUP) << 1) | 1);
    out.setSize(end);
    return at;
  }
}
