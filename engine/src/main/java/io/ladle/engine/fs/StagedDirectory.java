package io.ladle.engine.fs;

import io.ladle.engine.LadleException;
import io.ladle.engine.LadleException.Kind;
import io.ladle.engine.Progress;
import io.ladle.engine.Remedy;
import io.ladle.engine.plan.ImportPlan.IfExists;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * An import's output: written in a hidden directory, then published or removed.
 *
 * <p>A new target appears in one rename. An existing one is staged inside itself and keeps its
 * identity (permissions, ACLs, quota), even where its parent is not writable; it has no {@code
 * _SUCCESS} while its files are moved.
 */
public final class StagedDirectory implements AutoCloseable {
  public static final String SUCCESS = "_SUCCESS";

  /** The folder whose files go into the target itself. Any other is a path below the target. */
  public static final String TOP = "";

  static final String FOLDER_PREFIX = "rows-";

  /** What a caller adds to the publishing. A failure of any step leaves the target as it was. */
  public interface Steps {
    default Path destinationOf(String folder, Path usual) throws IOException {
      return usual;
    }

    /** Returns the {@link FolderLabel} of every folder. */
    default Optional<Document> label() {
      return Optional.empty();
    }

    default void moved() throws IOException {}
  }

  /** Hears of the files before any is visible. From then on they may appear without this run. */
  public interface Witness {
    void committing(List<PublishedFile> files) throws IOException;
  }

  private final FileSystem system;
  private final Path target;
  private final StagingArea area;
  private final Progress progress;
  private final Optional<String> command;
  private final IfExists ifExists;
  private final List<Path> supersededRuns = new ArrayList<>();
  private final List<PublishedFile> superseded;
  private final Path staging;
  private final Lease lease;
  private final Map<String, Path> folders = new TreeMap<>();
  private final Map<String, Integer> nextIndexes = new ConcurrentHashMap<>();
  private boolean published;
  private boolean keepStaging;
  private boolean closed;

  /**
   * Clears what dead runs left. The files of {@code earlier} attempts will be replaced, and so will
   * those that a dead run of the same {@code command} published without reporting it.
   */
  public StagedDirectory(
      FileSystem system,
      Path target,
      IfExists ifExists,
      Optional<String> command,
      List<PublishedFile> earlier,
      Progress progress)
      throws IOException {
    this.system = system;
    this.target = target;
    this.progress = progress;
    this.command = command.filter(any -> ifExists != IfExists.REPLACE);
    if (target.isRoot() && ifExists == IfExists.REPLACE) {
      throw LadleException.usage(
          "Ladle does not replace the root of a file system, " + target + ".");
    }
    area = new StagingArea(system, target, progress);
    staging = area.newRun();
    List<PublishedFile> attempts = new ArrayList<>(earlier);
    area.recover()
        .forEach(
            (run, journal) -> {
              if (ifExists == IfExists.REPLACE
                  || journal.get(StagingArea.COMMAND).equals(command)) {
                supersededRuns.add(run);
                attempts.addAll(PublishedFile.parse(journal.list(StagingArea.FILES)));
              }
            });
    superseded =
        ifExists == IfExists.REPLACE
            ? Collections.emptyList()
            : PublishedFile.present(attempts, system.getConf());
    this.ifExists = ifExists == IfExists.FAIL && !superseded.isEmpty() ? IfExists.APPEND : ifExists;
    if (this.ifExists == IfExists.FAIL && system.exists(target)) {
      throw LadleException.usage(
          "The directory " + target + " already exists.", Remedy.APPEND_OR_REPLACE);
    }
    lease = Lease.await(system, StagingArea.leaseOf(staging));
  }

  /** Finishes or removes what dead runs left of a target. */
  public static void recover(Path target, Configuration configuration, Progress progress)
      throws IOException {
    new StagingArea(FileSystems.of(target, configuration), target, progress).recover();
  }

  public Path target() {
    return target;
  }

  /** Returns where the files of a folder are staged, and makes it a part of what is published. */
  public synchronized Path folder(String folder) throws IOException {
    Path staged = folders.get(folder);
    if (staged == null) {
      staged = new Path(staging, FOLDER_PREFIX + folders.size());
      FileSystems.makeDirectory(system, staged);
      folders.put(folder, staged);
    }
    return staged;
  }

  /** Names a file that is never published. */
  public Path scratch(String name) {
    return new Path(staging, name);
  }

  public synchronized Set<String> folders() {
    return new TreeSet<>(folders.keySet());
  }

  /** Starts data file number {@code index} of a folder. Any thread may call it. */
  public OutputStream create(String folder, int index, String extension) throws IOException {
    nextIndexes.merge(folder, index + 1, Math::max);
    return system.create(new Path(folder(folder), Placement.nameOf(index, extension)), false);
  }

  /** Starts a data file after all that the folder has had. */
  public OutputStream createNext(String folder, String extension) throws IOException {
    return create(folder, nextIndexes.getOrDefault(folder, 0), extension);
  }

  public List<InputFile> files(String folder) throws IOException {
    return InputFile.in(folder(folder), system.getConf());
  }

  /** Removes the staged files that are unwanted, and those of no bytes. */
  public void discard(Predicate<Path> unwanted) throws IOException {
    for (String folder : folders()) {
      for (FileStatus file : system.listStatus(folder(folder))) {
        if ((file.getLen() == 0 || unwanted.test(file.getPath()))
            && !system.delete(file.getPath(), false)) {
          throw new IOException("Cannot remove " + file.getPath());
        }
      }
    }
  }

  /**
   * Makes the files visible, all or none, and returns them.
   *
   * @throws IOException if the target is as it was before
   */
  public List<PublishedFile> publish(Steps steps, Witness witness) throws IOException {
    return publish(steps, Collections.emptyList(), witness);
  }

  /**
   * Also takes away the {@code replaced} files. The witness is heard while no other run publishes.
   */
  public List<PublishedFile> publish(Steps steps, List<Path> replaced, Witness witness)
      throws IOException {
    Map<Path, Path> destinations = new LinkedHashMap<>();
    Optional<Document> label = steps.label();
    for (String folder : folders()) {
      system.create(new Path(folder(folder), SUCCESS), false).close();
      if (label.isPresent()) {
        FolderLabel.write(system, folder(folder), label.get());
      }
      destinations.put(
          folder(folder),
          steps.destinationOf(folder, folder.equals(TOP) ? target : new Path(target, folder)));
    }
    Lease lock = area.lock();
    try {
      area.finishInterrupted();
      List<Path> old =
          PublishedFile.present(superseded, system.getConf()).stream()
              .map(PublishedFile::path)
              .collect(Collectors.toList());
      List<Path> leaving = new ArrayList<>(old);
      leaving.addAll(replaced);
      Placement placement = new Placement(system, ifExists, leaving, new Path(staging, "old"));
      for (Map.Entry<Path, Path> folder : destinations.entrySet()) {
        placement.add(folder.getKey(), folder.getValue());
      }
      witness.committing(placement.files());
      lease.verify();
      commit(placement.finish(), placement.files(), steps, lock);
      if (!old.isEmpty()) {
        progress.note("The files of an earlier attempt were replaced, so no row is there twice.");
      }
      return placement.files();
    } finally {
      lock.close();
    }
  }

  private void commit(Moves moves, List<PublishedFile> files, Steps steps, Lease lock)
      throws IOException {

    try {
      Document journal = new Document().setList(StagingArea.FILES, files);
      command.ifPresent(name -> journal.set(StagingArea.COMMAND, name));
      moves.writeTo(journal);
      journal.write(system, new Path(staging, StagingArea.JOURNAL));
      // Whoever took the lock before there was a journal may have changed the target since.
      lock.verify();
      moves.make();
      steps.moved();
    } catch (IOException | RuntimeException | Error failure) {
      try {
        // Whoever has taken this run for dead is moving forward.
        lease.verify();
        moves.undo();
        area.removeJournal(staging);
      } catch (IOException | RuntimeException | Error stuck) {
        keepStaging = true;
        failure.addSuppressed(stuck);
        throw new LadleException(
            Kind.UNKNOWN_OUTCOME,
            String.format(
                "Publishing %s could be neither finished nor undone: %s. It is complete only if it"
                    + " has a _SUCCESS. Nothing was deleted, and the next import there finishes it.",
                target, LadleException.firstLine(failure)),
            null,
            failure);
      }
      throw failure;
    }
    published = true;
    supersededRuns.forEach(this::remove);
  }

  /**
   * Removes what was not published, and what was replaced.
   *
   * @throws LadleException if the same command would take this run for one that died
   */
  @Override
  public void close() {
    if (closed) {
      return;
    }
    closed = true;
    try {
      if (published && command.isPresent()) {
        markReported();
      }
      if (!keepStaging) {
        remove(staging);
      }
    } finally {
      area.release(lease, staging);
    }
  }

  private void markReported() {
    try {
      Acknowledgement.record(() -> area.removeJournal(staging));
    } catch (IOException e) {
      throw Acknowledgement.failure(
          "The rows are published in " + target,
          "the same command replaces their files, and does not add to them",
          e);
    }
  }

  private void remove(Path run) {
    try {
      area.remove(run);
      area.removeIfEmpty(run.getParent());
    } catch (IOException e) {
      // A published result must not be reported as a failure and then repeated.
      progress.note("Cannot remove " + run + ": " + LadleException.firstLine(e));
    }
  }
}
