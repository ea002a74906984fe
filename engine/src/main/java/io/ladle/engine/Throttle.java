package io.ladle.engine;

import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** Holds all the threads of a run to a number of rows a second. */
public final class Throttle {
  private static final long NAP_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private final double nanosPerRow;
  private final Cancellation cancellation;
  private final AtomicLong due = new AtomicLong(System.nanoTime());

  public Throttle(OptionalLong rowsPerSecond, Cancellation cancellation) {
    nanosPerRow = rowsPerSecond.isPresent() ? 1e9 / rowsPerSecond.getAsLong() : 0;
    this.cancellation = cancellation;
  }

  /** Waits for as long as these rows may take. Idle time earns no burst. */
  public void pass(int rows) {
    long cost = (long) (rows * nanosPerRow);
    long earliest = System.nanoTime() - NAP_NANOS;
    long until = due.updateAndGet(last -> (last - earliest > 0 ? last : earliest) + cost);
    for (long left; cost > 0 && (left = until - System.nanoTime()) > 0; ) {
      cancellation.throwIfCancelled();
      LockSupport.parkNanos(Math.min(left, NAP_NANOS));
    }
  }
}
