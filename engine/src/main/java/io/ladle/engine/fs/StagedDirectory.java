package io.ladle.engine.fs;

import io.ladle.engine.LadleException;
import io.ladle.engine.LadleException.Kind;
import io.ladle.engine.Progress;
import io.ladle.engine.Remedy;
import io.ladle.engine.plan.ImportPlan.IfExists;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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
  private static final String SUCCESS = "_SUCCESS";
  private static final String STATE = ".ladle";
  private static final Pattern PART = Pattern.compile("part-(?:[mr]-)?(\\d{1,9})(?:\\D.*)?");

  private final FileSystem system;
  private final Path target;
  private final IfExists ifExists;
  private final boolean existed;
  private final Path staging;
  private final String extension;
  private final Progress progress;
  private boolean keepStaging;

  public StagedDirectory(
      FileSystem system, Path target, IfExists ifExists, String extension, Progress progress)
      throws IOException {
    this.system = system;
    this.target = target;
    this.ifExists = ifExists;
    this.extension = extension;
    this.progress = progress;

    Path home = target;
    while (!home.isRoot() && !system.exists(home)) {
      home = home.getParent();
    }
    existed = home.equals(target);
    if (!system.getFileStatus(home).isDirectory()) {
      throw LadleException.usage("Cannot write into " + home + ": it is a file, not a directory.");
    }
    if (existed && ifExists == IfExists.FAIL) {
      throw LadleException.usage(
          "The directory " + target + " already exists.", Remedy.APPEND_OR_REPLACE);
    }
    if (target.isRoot() && ifExists == IfExists.REPLACE) {
      throw LadleException.usage(
          "Ladle does not replace the root of a file system, " + target + ".");
    }
    // Under the nearest directory that exists, so that a failure leaves no new parents either.
    staging = new Path(home, "_ladle-" + UUID.randomUUID());
    makeDirectory(staging);
  }

  public Path target() {
    return target;
  }

  /** Starts data file number {@code index}. Any thread may call it. */
  public OutputStream create(int index) throws IOException {
    return system.create(part(staging, index), false);
  }

  /**
   * Makes the files visible, all or none, and returns their size.
   *
   * @throws IOException if the target is as it was before
   */
  public long publish(int files) throws IOException {
    long bytes = 0;
    for (int index = 0; index < files; index++) {
      bytes += system.getFileStatus(part(staging, index)).getLen();
    }
    system.create(new Path(staging, SUCCESS), false).close();
    if (existed) {
      moveAll(movesIntoTarget(files));
    } else {
      renameIntoPlace();
    }
    return bytes;
  }

  private void renameIntoPlace() throws IOException {
    makeDirectory(target.getParent());
    if (!system.exists(target)) {
      moveAll(Collections.singletonList(new Move(staging, target)));
      // Given a directory that has just appeared, Hadoop moves ours into it.
      Path misplaced = new Path(target, staging.getName());
      if (!system.exists(misplaced)) {
        return;
      }
      system.delete(misplaced, true);
    }
    throw new IOException("something else created it during the run");
  }

  private List<Move> movesIntoTarget(int files) throws IOException {
    Path old = new Path(staging, "old");
    makeDirectory(old);
    List<Move> moves = new ArrayList<>();
    int next = 0;
    for (FileStatus entry : system.listStatus(target)) {
      String name = entry.getPath().getName();
      // With the dot, a colon in the name is not taken for the end of a scheme.
      Move aside = new Move(entry.getPath(), new Path(old, "./" + name));
      Matcher part = PART.matcher(name);
      if (name.equals(SUCCESS)) {
        moves.add(0, aside);
      } else if (ifExists == IfExists.APPEND) {
        next = part.matches() ? Math.max(next, Integer.parseInt(part.group(1)) + 1) : next;
      } else if (!name.equals(staging.getName()) && !name.equals(STATE)) {
        moves.add(aside);
      }
    }
    for (int index = 0; index < files; index++) {
      moves.add(new Move(part(staging, index), part(target, next + index)));
    }
    moves.add(new Move(new Path(staging, SUCCESS), new Path(target, SUCCESS)));
    return moves;
  }

  /** Makes every move, or takes back those that were made. */
  private void moveAll(List<Move> moves) throws IOException {
    Deque<Move> begun = new ArrayDeque<>();
    try {
      for (Move move : moves) {
        begun.push(move);
        rename(move.from, move.to);
      }
    } catch (IOException | RuntimeException | Error failure) {
      try {
        // The rename that failed may have happened with only its answer lost.
        if (system.exists(begun.element().from)) {
          begun.pop();
        }
        for (Move move : begun) {
          rename(move.to, move.from);
        }
      } catch (IOException | RuntimeException | Error stuck) {
        keepStaging = true;
        failure.addSuppressed(stuck);
        throw new LadleException(
            Kind.UNKNOWN_OUTCOME,
            String.format(
                "Publishing %s could be neither finished nor undone: %s. It is complete only if it"
                    + " has a _SUCCESS. Nothing was deleted: what it lacks is in %s.",
                target, LadleException.firstLine(failure), staging.getName()),
            null,
            failure);
      }
      throw failure;
    }
  }

  private void rename(Path from, Path to) throws IOException {
    // A local rename would overwrite the file that another run has just appended.
    if (system.exists(to) || !system.rename(from, to)) {
      throw new IOException("Cannot move " + from + " to " + to);
    }
  }

  private void makeDirectory(Path path) throws IOException {
    if (!system.mkdirs(path)) {
      throw new IOException("Cannot create a directory in " + path.getParent());
    }
  }

  private Path part(Path directory, int index) {
    return new Path(directory, String.format(Locale.ROOT, "part-m-%05d%s", index, extension));
  }

  /** Removes what was not published, and what was replaced. */
  @Override
  public void close() {
    try {
      if (!keepStaging && !system.delete(staging, true) && system.exists(staging)) {
        throw new IOException("it was refused");
      }
    } catch (IOException e) {
      // A published result must not be reported as a failure and then repeated.
      progress.note("Cannot remove " + staging + ": " + LadleException.firstLine(e));
    }
  }

  private static final class Move {
    final Path from;
    final Path to;

    Move(Path from, Path to) {
      this.from = from;
      this.to = to;
    }
  }
}
