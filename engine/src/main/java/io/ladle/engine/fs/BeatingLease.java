package io.ladle.engine.fs;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A lease on a file system with no locks. Its holder changes the file's time every second, and
 * counts as dead once another process has watched it stand still. No two clocks are compared.
 */
final class BeatingLease implements Lease {
  private static final long BEAT_MILLIS = 1000;
  private static final long POLL_MILLIS = 50;
  private static final String SILENCE_PROPERTY = "ladle.lease.silence";
  private static final long SILENCE_MILLIS = 20_000;
  private static final int CLAIMS_PER_SILENCE = 20;

  private final FileSystem system;
  private final Path file;

  /** Its own, so that a call that hangs for one lease does not silence another. */
  private final ScheduledExecutorService heart =
      Executors.newSingleThreadScheduledExecutor(
          new BasicThreadFactory.Builder().namingPattern("ladle-lease").daemon(true).build());

  private long lastBeat;
  private long unansweredBeat;

  private BeatingLease(FileSystem system, Path file, long time) {
    this.system = system;
    this.file = file;
    lastBeat = time;
  }

  static Optional<Lease> take(FileSystem system, Path file) throws IOException {
    while (true) {
      try {
        OptionalLong time =
            create(system, file) ? OptionalLong.of(timeOf(system, file)) : takeOver(system, file);
        return time.isPresent()
            ? Optional.of(new BeatingLease(system, file, time.getAsLong()).start())
            : Optional.empty();
      } catch (FileNotFoundException released) {
        pause();
      }
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private Lease start() {
    heart.scheduleWithFixedDelay(this::beat, BEAT_MILLIS, BEAT_MILLIS, TimeUnit.MILLISECONDS);
    return this;
  }

  private void beat() {
    try {
      verify();
    } catch (IOException | RuntimeException e) {
      // The holder learns of it when it verifies.
    }
  }

  private static boolean create(FileSystem system, Path file) throws IOException {
    try {
      system.create(file, false).close();
      return true;
    } catch (org.apache.hadoop.fs.FileAlreadyExistsException e) {
      return false;
    } catch (IOException e) {
      // HDFS has another exception for a file that is still open.
      if (system.exists(file)) {
        return false;
      }
      throw e;
    }
  }

  /**
   * Claims the file of a holder that is dead, and returns its new time. Deleting it instead could
   * hit the file of a rival that had just done the same, and a full quota may not allow a new one.
   */
  private static OptionalLong takeOver(FileSystem system, Path file) throws IOException {
    long silence =
        system.getConf().getTimeDuration(SILENCE_PROPERTY, SILENCE_MILLIS, TimeUnit.MILLISECONDS);
    if (!standsStill(system, file, timeOf(system, file), silence)) {
      return OptionalLong.empty();
    }
    // Of rivals that claim it together the last one stays, which the others see by waiting.
    long claim = ThreadLocalRandom.current().nextInt(1, Integer.MAX_VALUE) * 1000L;
    system.setTimes(file, claim, -1);
    return standsStill(system, file, claim, silence / CLAIMS_PER_SILENCE)
        ? OptionalLong.of(claim)
        : OptionalLong.empty();
  }

  private static boolean standsStill(FileSystem system, Path file, long time, long millis)
      throws IOException {
    for (long waited = 0; timeOf(system, file) == time; waited += POLL_MILLIS) {
      if (waited >= millis) {
        return true;
      }
      pause();
    }
    return false;
  }

  private static long timeOf(FileSystem system, Path file) throws IOException {
    return system.getFileStatus(file).getModificationTime();
  }

  static void pause() throws InterruptedIOException {
    try {
      Thread.sleep(POLL_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  @Override
  public synchronized void verify() throws IOException {
    if (!isMine()) {
      throw new IOException("this run stalled, and another took over " + file);
    }
    unansweredBeat = Math.max(lastBeat + 1, System.currentTimeMillis());
    system.setTimes(file, unansweredBeat, -1);
    lastBeat = unansweredBeat;
  }

  private boolean isMine() throws IOException {
    try {
      long time = timeOf(system, file);
      lastBeat = time == unansweredBeat ? time : lastBeat;
      return time == lastBeat;
    } catch (FileNotFoundException e) {
      return false;
    }
  }

  @Override
  public synchronized void close() throws IOException {
    heart.shutdown();
    if (isMine()) {
      system.delete(file, false);
    }
  }
}
