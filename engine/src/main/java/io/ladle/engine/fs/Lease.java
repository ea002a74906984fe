package io.ladle.engine.fs;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A lock in a file, which ends with its holder's process however that ends. */
public interface Lease extends Closeable {
  /** Returns nothing if a living process holds it. Missing parents are made. */
  static Optional<Lease> take(FileSystem system, Path file) throws IOException {
    return "file".equals(system.getUri().getScheme())
        ? LocalLease.take(file)
        : BeatingLease.take(system, file);
  }

  /** Waits for a lease that is only ever held for moments. */
  static Lease await(FileSystem system, Path file) throws IOException {
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(10);
    while (System.nanoTime() - deadline < 0) {
      Optional<Lease> lease = take(system, file);
      if (lease.isPresent()) {
        return lease.get();
      }
      BeatingLease.pause();
    }
    throw new IOException("another run has held " + file + " for ten minutes");
  }

  /** Fails if this process stalled for so long that another one took it for dead. */
  void verify() throws IOException;
}
