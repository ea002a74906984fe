package io.ladle.engine.output;

import io.ladle.engine.Cancellation;
import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.Remedy;
import io.ladle.engine.fs.PublishedFile;
import io.ladle.engine.fs.StagedDirectory;
import io.ladle.engine.merge.Merge;
import io.ladle.engine.merge.MergeKey;
import io.ladle.engine.merge.Part;
import io.ladle.engine.merge.StoredRows;
import io.ladle.engine.plan.ImportPlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;

/** An import's merge with what its target holds: which old files go, and which copies come. */
public final class BaseMerge {
  private final ImportPlan plan;
  private final StoredRows rows;
  private final MergeKey key;
  private final Base base;
  private final boolean expectsBase;
  private final StagedDirectory staged;
  private final Progress progress;
  private final List<Path> replaced = new ArrayList<>();
  private Set<String> newFolders = Collections.emptySet();
  private List<Part> older = Collections.emptyList();

  /** Refuses a base that is missing or unlike the new rows, before any of those is copied. */
  public BaseMerge(
      ImportPlan plan,
      StoredRows rows,
      Base base,
      boolean expectsBase,
      StagedDirectory staged,
      Progress progress)
      throws IOException {
    this.plan = plan;
    this.rows = rows;
    this.base = base;
    this.expectsBase = expectsBase;
    this.staged = staged;
    this.progress = progress;
    key = MergeKey.of(plan, rows);
    inspectBase();
  }

  public static LadleException baseHasGone(ImportPlan plan) {
    return LadleException.usage(
        "Earlier runs merged rows into "
            + plan.destination()
            + ", and it now has none. This run would leave only the rows that changed since.",
        Remedy.RESTORE_BASE);
  }

  public MergeKey key() {
    return key;
  }

  /** Lists the base, and returns its outdated files. */
  private Set<Part> inspectBase() throws IOException {
    older = base.list(newFolders);
    Set<Part> outdated = new HashSet<>();
    for (Part part : older) {
      if (rows.isOutdated(part.file())) {
        outdated.add(part);
      }
    }
    if (!haveRows(older) && expectsBase) {
      throw baseHasGone(plan);
    }
    return outdated;
  }

  private boolean haveRows(List<Part> parts) throws IOException {
    for (Part part : parts) {
      if (rows.hasRows(part)) {
        return true;
      }
    }
    return false;
  }

  /** Leaves staged just what is to be added, and returns a summary. */
  public String stage(long newRows, Cancellation cancellation) throws IOException {
    newFolders = staged.folders();
    // Again, since the copying may have taken hours.
    Set<Part> outdated = inspectBase();
    List<Part> newer = Part.stagedIn(staged);
    if (newRows == 0) {
      // Where there is no other, a file with no rows tells readers the columns.
      staged.discard(file -> !older.isEmpty());
      return "There were no new rows to merge.";
    }
    Merge merge = new Merge(rows, key, newer, older, cancellation);
    merge.stage(staged, outdated::contains, plan.validates());
    Set<Path> gone = new HashSet<>();
    for (Part part : merge.rewritten()) {
      gone.add(part.file().path());
      // A folder that only loses files is published too.
      staged.folder(part.folder());
    }
    staged.discard(gone::contains);
    older.stream().map(part -> part.file().path()).filter(gone::contains).forEach(replaced::add);
    if (!outdated.isEmpty()) {
      progress.note(
          "Older files that were rewritten in the form of the new ones: " + outdated.size() + ".");
    }
    return merge.summary();
  }

  /** Returns the base's files that the staged ones replace. */
  List<Path> replaced() {
    return replaced;
  }

  void verifyBase() throws IOException {
    if (!filesOf(base.list(newFolders)).equals(filesOf(older))) {
      throw new IOException("its files changed during the merge, so nothing was published");
    }
  }

  private static Set<PublishedFile> filesOf(List<Part> parts) {
    return parts.stream().map(part -> part.file().identity()).collect(Collectors.toSet());
  }
}
