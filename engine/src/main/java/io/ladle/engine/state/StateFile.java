package io.ladle.engine.state;

import io.ladle.engine.LadleException;
import io.ladle.engine.fs.Document;
import io.ladle.engine.fs.Lease;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * One record under the state directory, locked against other runs until it is closed. It is a
 * folder of numbered versions, so that a change is one rename to a new name on any file system.
 */
public final class StateFile implements AutoCloseable {
  private static final String LEASE = "lease";

  private final FileSystem system;
  private final Path folder;
  private final Lease lease;
  private boolean closed;

  private StateFile(FileSystem system, Path folder, Lease lease) {
    this.system = system;
    this.folder = folder;
    this.lease = lease;
  }

  /** {@code what} names the record for a message, as "the run nightly" does. */
  static StateFile open(FileSystem system, Path folder, String what) throws IOException {
    Lease lease =
        Lease.take(system, new Path(folder, LEASE))
            .orElseThrow(
                () ->
                    new LadleException(
                        LadleException.Kind.RETRYABLE,
                        "Another process is at work on " + what + ". Nothing was changed.",
                        null,
                        null));
    return new StateFile(system, folder, lease);
  }

  static StateFile await(FileSystem system, Path folder) throws IOException {
    return new StateFile(system, folder, Lease.await(system, new Path(folder, LEASE)));
  }

  /** Reads a record without locking it. One that was never written is empty. */
  static Document read(FileSystem system, Path folder) throws IOException {
    List<Path> versions = versions(system, folder);
    while (!versions.isEmpty()) {
      try {
        return Document.read(system, versions.get(versions.size() - 1));
      } catch (FileNotFoundException e) {
        List<Path> newer = versions(system, folder);
        if (newer.equals(versions)) {
          throw e;
        }
        versions = newer;
      }
    }
    return new Document();
  }

  private static List<Path> versions(FileSystem system, Path folder) throws IOException {
    try {
      return Arrays.stream(system.listStatus(folder, path -> path.getName().matches("\\d{10}")))
          .map(FileStatus::getPath)
          .sorted()
          .collect(Collectors.toList());
    } catch (FileNotFoundException e) {
      return Collections.emptyList();
    }
  }

  public Document read() throws IOException {
    return read(system, folder);
  }

  /** Fails if this process stalled, and another has taken the record over. */
  void verify() throws IOException {
    lease.verify();
  }

  public void write(Document content) throws IOException {
    // Listed first, so that a run which stalls cannot number its version above a successor's.
    List<Path> older = versions(system, folder);
    lease.verify();
    long number = older.isEmpty() ? 1 : Long.parseLong(older.get(older.size() - 1).getName()) + 1;
    content.write(system, new Path(folder, String.format(Locale.ROOT, "%010d", number)));
    lease.verify();
  }

  public void delete() throws IOException {
    List<Path> versions = versions(system, folder);
    lease.verify();
    delete(versions);
  }

  private void delete(List<Path> oldestFirst) throws IOException {
    for (Path version : oldestFirst) {
      if (!system.delete(version, false)) {
        throw new IOException("Cannot delete " + version);
      }
    }
  }

  /** Never fails: the run's outcome was settled before, and a lease ends with its process. */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    try {
      try (Lease held = lease) {
        removeOutdated(held);
      }
      if (system.listStatus(folder).length == 0) {
        system.delete(folder, false);
      }
    } catch (IOException e) {
      // As above.
    }
  }

  /** Removes the versions below the last, and the draft of a run that died. */
  private void removeOutdated(Lease held) throws IOException {
    List<Path> outdated = new ArrayList<>(versions(system, folder));
    if (!outdated.isEmpty()) {
      outdated.remove(outdated.size() - 1);
    }
    Path draft = new Path(folder, Document.DRAFT);
    if (system.exists(draft)) {
      held.verify();
      outdated.add(draft);
    }
    delete(outdated);
  }
}
