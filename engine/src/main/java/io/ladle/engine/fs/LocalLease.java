package io.ladle.engine.fs;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.Path;

/** A lease that the operating system holds. */
final class LocalLease implements Lease {
  /** Closing any channel of a file would end this process's lock on it, so none may be opened. */
  private static final Set<File> HELD = ConcurrentHashMap.newKeySet();

  private final File file;
  private final FileChannel channel;

  private LocalLease(File file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  static Optional<Lease> take(Path path) throws IOException {
    File file = new File(path.toUri().getPath()).getCanonicalFile();
    if (!HELD.add(file)) {
      return Optional.empty();
    }
    Optional<Lease> lease = Optional.empty();
    try {
      lease = lock(file);
      return lease;
    } finally {
      if (!lease.isPresent()) {
        HELD.remove(file);
      }
    }
  }

  private static Optional<Lease> lock(File file) throws IOException {
    while (true) {
      FileChannel channel;
      try {
        Files.createDirectories(file.getParentFile().toPath());
        channel =
            FileChannel.open(file.toPath(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      } catch (FileAlreadyExistsException e) {
        // So is a folder reported that vanishes while it is looked at.
        File blocking = new File(e.getFile());
        if (blocking.isFile() || Files.isSymbolicLink(blocking.toPath())) {
          throw e;
        }
        continue;
      } catch (NoSuchFileException e) {
        // Its last user has just removed the empty folder.
        if (!file.getParentFile().getParentFile().canWrite()) {
          throw e;
        }
        continue;
      } catch (java.nio.file.AccessDeniedException e) {
        IOException denied =
            new org.apache.hadoop.security.AccessControlException(
                "Permission denied: " + e.getFile());
        denied.initCause(e);
        throw denied;
      }
      boolean locked = channel.tryLock() != null;
      if (locked && channel.size() == 0) {
        return Optional.of(new LocalLease(file, channel));
      }
      channel.close();
      if (!locked) {
        return Optional.empty();
      }
    }
  }

  @Override
  public void verify() {}

  @Override
  public void close() throws IOException {
    try (FileChannel closing = channel) {
      Files.deleteIfExists(file.toPath());
      // Tells whoever has opened the file meanwhile that it is no longer the lease.
      closing.write(ByteBuffer.allocate(1));
    } finally {
      HELD.remove(file);
    }
  }
}
