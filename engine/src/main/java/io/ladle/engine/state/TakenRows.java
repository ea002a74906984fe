package io.ladle.engine.state;

import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongPredicate;
import org.apache.commons.lang3.StringUtils;

/**
 * The hashes of rows that share a value of the check column; or, past a limit, their count alone.
 */
public final class TakenRows {
  public static final int MOST_REMEMBERED = 100_000;

  private long[] hashes = new long[0];
  private long count;

  /** Reads what {@link #toString} gave. */
  static TakenRows parse(String text) {
    TakenRows rows = new TakenRows();
    rows.count = Long.parseLong(StringUtils.substringBefore(text, " "));
    LongBuffer stored =
        ByteBuffer.wrap(Base64.getDecoder().decode(StringUtils.substringAfter(text, " ")))
            .asLongBuffer();
    rows.hashes = new long[stored.remaining()];
    stored.get(rows.hashes);
    return rows;
  }

  public void add(long hash) {
    if (count < MOST_REMEMBERED) {
      hashes = count < hashes.length ? hashes : Arrays.copyOf(hashes, 2 * hashes.length + 1);
      hashes[(int) count] = hash;
    }
    count++;
  }

  public long count() {
    return count;
  }

  public boolean areRemembered() {
    return count <= MOST_REMEMBERED;
  }

  /** Returns a test that passes each hash as many times as it was added. */
  public LongPredicate ticks() {
    Map<Long, Integer> left = new HashMap<>();
    Arrays.stream(hashes, 0, (int) count).forEach(hash -> left.merge(hash, 1, Integer::sum));
    return hash -> left.containsKey(hash) && left.merge(hash, -1, Integer::sum) >= 0;
  }

  /** Returns those of the rows that are among the others too. Past the limit, it goes by counts. */
  TakenRows among(TakenRows others) {
    if (!areRemembered() || !others.areRemembered()) {
      return count < others.count ? this : others;
    }
    TakenRows shared = new TakenRows();
    // In the order of the others, so that equal rows have equal texts.
    Arrays.stream(others.hashes, 0, (int) others.count).filter(ticks()).forEach(shared::add);
    return shared;
  }

  @Override
  public String toString() {
    int kept = areRemembered() ? (int) count : 0;
    ByteBuffer stored = ByteBuffer.allocate(kept * Long.BYTES);
    stored.asLongBuffer().put(hashes, 0, kept);
    return count + " " + Base64.getEncoder().withoutPadding().encodeToString(stored.array());
  }
}
