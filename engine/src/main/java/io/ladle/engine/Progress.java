package io.ladle.engine;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a run has done so far. Every worker adds to it, and any thread may read it. */
public final class Progress {
  private final Progress root;
  private final String table;
  private final Consumer<String> log;
  private final LongAdder rows = new LongAdder();
  private final Set<String> notes = Collections.synchronizedSet(new LinkedHashSet<>());
  private final Map<String, Long> changedValues = new ConcurrentSkipListMap<>();

  /** {@code log} takes what the user must see at once, in case the process dies. */
  public Progress(Consumer<String> log) {
    this(null, "", log);
  }

  private Progress(@Nullable Progress root, String table, Consumer<String> log) {
    this.root = root == null ? this : root;
    this.table = table;
    this.log = log;
  }

  /** Returns the same progress, with the columns that it counts named as this table's. */
  public Progress of(String table) {
    return new Progress(root, table.isEmpty() ? "" : table + ".", log);
  }

  /** Returns a progress whose changed values count here only once it is {@link #keep kept}. */
  public Progress tentative() {
    return new Progress(null, table, log);
  }

  public void keep(Progress tentative) {
    tentative.changedValues.forEach(
        (what, count) -> root.changedValues.merge(what, count, Long::sum));
  }

  /** Forgets all that was counted and noted. */
  public void startAgain() {
    root.rows.reset();
    root.notes.clear();
    root.changedValues.clear();
  }

  public void addRows(long count) {
    root.rows.add(count);
  }

  public long rows() {
    return root.rows.sum();
  }

  public void announce(String sentence) {
    log.accept(sentence);
  }

  /** Records something that the user should know about a run that succeeds. */
  public void note(String sentence) {
    root.notes.add(sentence);
  }

  /** Counts a value that did not arrive as it was; {@code how} reads like "that were rounded". */
  public void countChanged(String column, String how) {
    root.changedValues.merge("Column " + table + column + ", values " + how, 1L, Long::sum);
  }

  public List<String> notes() {
    List<String> all = new ArrayList<>(root.notes);
    all.addAll(changes());
    return all;
  }

  /** Returns those of the notes that count changed values. */
  public List<String> changes() {
    List<String> all = new ArrayList<>();
    root.changedValues.forEach((what, count) -> all.add(what + ": " + count + "."));
    return all;
  }
}
