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
    Path home = target;
    while (!home.isRoot() && !system.exists(home)) {
      home = home.getParent();
    }
    if (!system.getFileStatus(home).isDirectory()) {
      throw LadleException.usage("Cannot write into " + home + ": it is a file, not a directory.");
    }
    return new Path(new Path(home, name), UUID.randomUUID().toString());
  }

  static Path leaseOf(Path run) {
    return run.suffix(LEASE);
  }

  /** Waits until no other run renames files in the target. */
  Closeable lock() throws IOException {
    if (!system.exists(target) || !system.getFileStatus(target).isDirectory()) {
      return () -> {};
    }
    Path file = new Path(new Path(target, name), LOCK);
    Lease lease = Lease.await(system, file);
    return () -> release(lease, file);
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
    if (runs().isEmpty()) {
      return Collections.emptyMap();
    }
    Closeable lock = lock();
    try {
      return recover(runs());
    } finally {
      lock.close();
    }
  }

  private Map<Path, Document> recover(Set<Path> runs) throws IOException {
    Map<Path, Document> unreported = new HashMap<>();
    for (Path run : runs) {
      Lease lease = Lease.take(system, leaseOf(run)).orElse(null);
      if (lease != null) {
        try {
          settle(run).ifPresent(journal -> unreported.put(run, journal));
        } finally {
          release(lease, leaseOf(run));
        }
      }
    }
    return unreported;
  }

  /** For a run that holds the {@link #lock}: its last holder may have died half-way. */
  void finishInterrupted() throws IOException {
    Set<Path> publishing = new HashSet<>();
    for (Path run : runs()) {
      if (system.exists(new Path(run, JOURNAL))) {
        publishing.add(run);
      }
    }
    recover(publishing);
  }

  private Set<Path> runs() throws IOException {
    Set<Path> runs = new HashSet<>();
    for (Path home = target; home != null; home = home.getParent()) {
      Path area = new Path(home, name);
      try {
        for (FileStatus entry : system.listStatus(area, path -> !path.getName().equals(LOCK))) {
          runs.add(new Path(area, StringUtils.removeEnd(entry.getPath().getName(), LEASE)));
        }
        removeIfEmpty(area);
      } catch (FileNotFoundException e) {
        // No run has been here, or the last has cleaned up.
      }
    }
    return runs;
  }

  private Optional<Document> settle(Path run) throws IOException {

    if (system.exists(new Path(run, JOURNAL))) {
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

  void remove(Path run) throws IOException {
    // First, so that no run ever follows a journal whose files are half deleted.
    system.delete(new Path(run, JOURNAL), false);
    if (!system.delete(run, true) && system.exists(run)) {
      throw new IOException("Cannot remove " + run);
    }
  }
}
