package io.ladle.engine.merge;

import io.ladle.engine.Cancellation;
import io.ladle.engine.fs.StagedDirectory;
import io.ladle.engine.value.ColumnDigests;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.hadoop.fs.Path;

/**
 * Merges new files with old ones by key. It reads every file's keys, and then stages a copy of the
 * files that must change, less the rows that lost. It changes none of the files that it is given.
 */
public final class Merge {
  /** An old file below this size is joined with others, so that frequent merges leave few. */
  private static final long SMALL_BYTES = 32L << 20;

  private final StoredRows rows;
  private final MergeKey key;
  private final Cancellation cancellation;
  private final long memory;
  private final int newFiles;
  private final List<Part> parts = new ArrayList<>();
  private final long[] counts;
  private final long[] lost;
  private final List<Part> rewritten = new ArrayList<>();
  private long addedKeys;

  public Merge(
      StoredRows rows,
      MergeKey key,
      List<Part> newer,
      List<Part> older,
      Cancellation cancellation) {
    this(rows, key, newer, older, cancellation, Runtime.getRuntime().maxMemory() / 16);
  }

  /** A few buffers of about {@code memory} bytes are held at once. */
  Merge(
      StoredRows rows,
      MergeKey key,
      List<Part> newer,
      List<Part> older,
      Cancellation cancellation,
      long memory) {
    this.rows = rows;
    this.key = key;
    this.cancellation = cancellation;
    this.memory = memory;
    newFiles = newer.size();
    parts.addAll(newer);
    parts.addAll(older);
    counts = new long[parts.size()];
    lost = new long[parts.size()];
  }

  /**
   * Stages the rows that are kept of the files that must change, and of those that are {@code
   * forced}. If it {@code verifies}, it reads the copies back and compares them with those rows.
   */
  public void stage(StagedDirectory staged, Predicate<Part> forced, boolean verifies)
      throws IOException {
    Set<Path> before =
        Part.stagedIn(staged).stream().map(part -> part.file.path()).collect(Collectors.toSet());
    ColumnDigests kept = new ColumnDigests(rows.columnsInFile());
    try (Rewriter rewriter = new Rewriter(rows, staged, cancellation);
        LostRows losers = new LostRows(parts, memory)) {
      findLosers(losers);
      losers.visit(
          chosen(forced),
          (file, keeps) -> {
            Part part = parts.get(file);
            rewritten.add(part);
            if (lost[file] < counts[file]) {
              rewriter.copy(part, keeps, 1 - (double) lost[file] / counts[file]);
              if (verifies) {
                digest(part, keeps, kept);
              }
            }
          });
    }
    if (verifies) {
      ColumnDigests copied = new ColumnDigests(rows.columnsInFile());
      for (Part part : Part.stagedIn(staged)) {
        if (!before.contains(part.file.path())) {
          digest(part, position -> true, copied);
        }
      }
      copied.requireSameAs(kept, "the files that the merge rewrote", "the rows that it kept");
    }
  }

  private void findLosers(LostRows losers) throws IOException {
    Contest.Losers counted =
        (file, position) -> {
          cancellation.throwIfCancelled();
          lost[file]++;
          losers.add(file, position);
        };
    try (Contest contest = new Contest(key, newFiles, memory, counted)) {
      for (int i = 0; i < parts.size(); i++) {
        int file = i;
        rows.read(
            parts.get(file),
            key.needed(),
            batch -> {
              cancellation.throwIfCancelled();
              counts[file] += batch.rows();
              contest.enter(file, batch);
            });
      }
      addedKeys = contest.decide();
    }
  }

  private IntPredicate chosen(Predicate<Part> forced) {
    IntPredicate must = file -> lost[file] > 0 || counts[file] == 0 || forced.test(parts.get(file));
    IntPredicate small = file -> file >= newFiles && parts.get(file).file.length() < SMALL_BYTES;
    Set<String> changing = new HashSet<>();
    Map<String, Integer> candidates = new HashMap<>();
    for (int file = 0; file < parts.size(); file++) {
      String folder = parts.get(file).folder;
      if (file < newFiles || lost[file] > 0 || forced.test(parts.get(file))) {
        changing.add(folder);
      }
      if (counts[file] > 0 && must.or(small).test(file)) {
        candidates.merge(folder, 1, Integer::sum);
      }
    }
    return file -> {
      String folder = parts.get(file).folder;
      return changing.contains(folder)
          && (must.test(file) || (small.test(file) && candidates.getOrDefault(folder, 0) > 1));
    };
  }

  private void digest(Part part, LongPredicate keeps, ColumnDigests digests) throws IOException {
    rows.read(
        part,
        rows.columnsInFile(),
        batch -> {
          cancellation.throwIfCancelled();
          batch.retain(keeps);
          digests.add(batch);
        });
  }

  /** Returns the files, new and old, in whose place the staged copies stand. */
  public List<Part> rewritten() {
    return rewritten;
  }

  /** Returns the rows of the result. */
  public long rows() {
    return LongStream.of(counts).sum() - LongStream.of(lost).sum();
  }

  public String summary() {
    long replaced = Arrays.stream(lost, newFiles, lost.length).sum();
    long outdone = Arrays.stream(lost, 0, newFiles).sum();
    long old = Arrays.stream(counts, newFiles, counts.length).sum();
    return "Rows that the merge added: "
        + addedKeys
        + ", replaced: "
        + replaced
        + ", kept: "
        + (old - replaced)
        + "."
        + (outdone == 0 ? "" : " New rows that lost to a newer one: " + outdone + ".");
  }
}
