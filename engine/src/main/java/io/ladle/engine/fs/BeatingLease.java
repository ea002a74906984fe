package io.ladle.engine.fs;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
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
  private static final Timer HEART = new Timer("ladle-lease", true);

  private final FileSystem system;
  private final Path file;
  private final TimerTask beating =
      new TimerTask() {
        @Override
        public void run() {
          try {
            verify();
          } catch (IOException | RuntimeException e) {
            // The holder learns of it when it verifies.
          }
        }
      };
  private long lastBeat;
  private long unansweredBeat;

  private BeatingLease(FileSystem system, Path file) throws IOException {
    this.system = system;
    this.file = file;
    lastBeat = system.getFileStatus(file).getModificationTime();
  }

  static Optional<Lease> take(FileSystem system, Path file) throws IOException {
    while (!create(system, file)) {
      if (isAlive(system, file)) {
        return Optional.empty();
      }
    }
    BeatingLease lease = new BeatingLease(system, file);
    HEART.schedule(lease.beating, BEAT_MILLIS, BEAT_MILLIS);
    return Optional.of(lease);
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

  /** Removes the file of a holder that is dead. */
  private static boolean isAlive(FileSystem system, Path file) throws IOException {
    long silence =
        system.getConf().getTimeDuration(SILENCE_PROPERTY, SILENCE_MILLIS, TimeUnit.MILLISECONDS);
    try {
      long seen = system.getFileStatus(file).getModificationTime();
      for (long waited = 0; waited < silence; waited += POLL_MILLIS) {
        pause();
        if (system.getFileStatus(file).getModificationTime() != seen) {
          return true;
        }
      }
      system.delete(file, false);
      return false;
    } catch (FileNotFoundException released) {
      return false;
    }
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
      long time = system.getFileStatus(file).getModificationTime();
      lastBeat = time == unansweredBeat ? time : lastBeat;
      return time == lastBeat;
    } catch (FileNotFoundException e) {
      return false;
    }
  }

  @Override
  public synchronized void close() throws IOException {
    beating.cancel();
    if (isMine()) {
      system.delete(file, false);
    }
  }
}
