package io.ladle.engine.fs;

import io.ladle.engine.Digest;
import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * The hidden folder that one user's runs on one target share. Each run has a folder and a lease in
 * it. It lies in the target or, until that exists, in the nearest parent that does.
 */
final class StagingArea {
  static final String PREFIX = "_ladle-";
  static final String JOURNAL = "journal";
  static final String COMMAND = "command";
  static final String FILES = "files";
  private static final String LOCK = "publishing";
  private static final String LEASE = ".lease";

  private final FileSystem system;
  private final Path target;
  private final String name;
  private final Progress progress;

  StagingArea(FileSystem system, Path target, Progress progress) throws IOException {
    this.system = system;
    this.target = target;
    this.progress = progress;
    name =
        PREFIX
            + Digest.of(
                target.toUri().getPath(), UserGroupInformation.getCurrentUser().getShortUserName());
  }

  /** Names a folder for a new run. A failure then leaves no new parents of the target either. */
  Path newRun() throws IOException {
    return new Path(new Path(home(), name), UUID.randomUUID().toString());
  }

  private Path home() throws IOException {
    Path home = target;
    while (!home.isRoot() && !system.exists(home)) {
      home = home.getParent();
    }
    if (!system.getFileStatus(home).isDirectory()) {
      throw LadleException.usage("Cannot write into " + home + ": it is a file, not a directory.");
    }
    return home;
  }

  /** Whether some run, of any user, is between its first rename in a directory and its last. */
  static boolean isHalfPublished(FileSystem system, Path directory) throws IOException {
    if (system.exists(new Path(directory, StagedDirectory.SUCCESS))) {
      return false;
    }
    for (FileStatus area :
        system.listStatus(directory, path -> path.getName().startsWith(PREFIX))) {
      for (FileStatus run :
          area.isDirectory() ? system.listStatus(area.getPath()) : new FileStatus[0]) {
        if (run.isDirectory() && system.exists(new Path(run.getPath(), JOURNAL))) {
          return true;
        }
      }
    }
    return false;
  }

  static Path leaseOf(Path run) {
    return run.suffix(LEASE);
  }

  /** Waits until no other run renames files in the target, or is about to create it. */
  Lease lock() throws IOException {
    while (true) {
      Path home = home();
      // A run that has just created the target, or a parent, still holds its lock further up.
      for (Path above = home.getParent(); above != null; above = above.getParent()) {
        if (system.exists(lockIn(above))) {
          lock(lockIn(above)).close();
        }
      }
      Lease lock = lock(lockIn(home));
      boolean holds = false;
      try {
        holds = home().equals(home);
        if (holds) {
          return lock;
        }
      } finally {
        if (!holds) {
          lock.close();
        }
      }
    }
  }

  private Path lockIn(Path home) {
    return new Path(new Path(home, name), LOCK);
  }

  private Lease lock(Path file) throws IOException {
    Lease lease = Lease.await(system, file);
    return new Lease() {
      @Override
      public void verify() throws IOException {
        lease.verify();
      }

      @Override
      public void close() {
        release(lease, file);
      }
    };
  }

  /** Ends a lease, and removes the area if that was the last thing in it. */
  void release(Lease lease, Path file) {
    try {
      lease.close();
    } catch (IOException e) {
      // It ends with this process anyway.
    }
    removeIfEmpty(file.getParent());
  }

  void removeIfEmpty(Path area) {
    try {
      if (system.listStatus(area).length == 0) {
        system.delete(area, false);
      }
    } catch (IOException e) {
      // Another run has entered the area or removed it, or the next one will.
    }
  }

  /**
   * Finishes what dead runs had begun to publish, and removes what they left. One that added files
   * and never said so keeps its journal, until the same command replaces those files.
   *
   * @return the folders of such runs, with their journals
   */
  Map<Path, Document> recover() throws IOException {
    boolean publishing = false;
    for (Path run : runs()) {
      // With no lock yet: a quota that dead runs have filled has no room for one.
      if (!isPublishing(run)) {
        ifDead(run, () -> removeUnlessPublishing(run));
      }
      publishing |= isPublishing(run);
    }
    if (!publishing) {
      return Collections.emptyMap();
    }
    Closeable lock = lock();
    try {
      return finishInterrupted();
    } finally {
      lock.close();
    }
  }

  /** For a run that holds the {@link #lock}: its last holder may have died half-way. */
  Map<Path, Document> finishInterrupted() throws IOException {
    Map<Path, Document> unreported = new HashMap<>();
    for (Path run : runs()) {
      if (hasJournal(run)) {
        ifDead(run, () -> settle(run).ifPresent(journal -> unreported.put(run, journal)));
      }
    }
    return unreported;
  }

  private void ifDead(Path run, Cleanup cleanup) throws IOException {
    Lease lease = Lease.take(system, leaseOf(run)).orElse(null);
    if (lease != null) {
      try {
        cleanup.run();
      } finally {
        release(lease, leaseOf(run));
      }
    }
  }

  private boolean isPublishing(Path run) throws IOException {
    return run.getName().equals(LOCK) || hasJournal(run);
  }

  private boolean hasJournal(Path run) throws IOException {
    return !run.getName().equals(LOCK) && system.exists(new Path(run, JOURNAL));
  }

  private void removeUnlessPublishing(Path run) throws IOException {
    if (!hasJournal(run)) {
      remove(run);
    }
  }

  /** Returns the folders of all runs, living or dead, and any lock. */
  private Set<Path> runs() throws IOException {
    Set<Path> runs = new HashSet<>();
    for (Path home = target; home != null; home = home.getParent()) {
      Path area = new Path(home, name);
      try {
        for (FileStatus entry : system.listStatus(area)) {
          runs.add(new Path(area, StringUtils.removeEnd(entry.getPath().getName(), LEASE)));
        }
        removeIfEmpty(area);
      } catch (FileNotFoundException e) {
        // No run has been here, or the last has cleaned up.
      }
    }
    return runs;
  }

  private interface Cleanup {
    void run() throws IOException;
  }

  private Optional<Document> settle(Path run) throws IOException {

    if (hasJournal(run)) {
      Document journal = Document.read(system, new Path(run, JOURNAL));
      if (Moves.read(system, journal).finish()) {
        progress.note("Finished publishing what a stopped run had written to " + target + ".");
      }
      List<PublishedFile> files = PublishedFile.parse(journal.list(FILES));
      if (journal.get(COMMAND).isPresent()
          && !PublishedFile.present(files, system.getConf()).isEmpty()) {
        return Optional.of(journal);
      }
    }
    remove(run);
    return Optional.empty();
  }

  void removeJournal(Path run) throws IOException {
    Path journal = new Path(run, JOURNAL);
    if (!system.delete(journal, false) && system.exists(journal)) {
      throw new IOException("Cannot remove " + journal);
    }
  }

  void remove(Path run) throws IOException {
    // First, so that no run ever follows a journal whose files are half deleted.
    removeJournal(run);
    if (!system.delete(run, true) && system.exists(run)) {
      throw new IOException("Cannot remove " + run);
    }
  }
}
