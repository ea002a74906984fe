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
    this.root = this;
    this.table = "";
    this.log = log;
  }

  private Progress(Progress root, String table) {
    this.root = root;
    this.table = table;
    this.log = root.log;
  }

  /** Returns the same progress, with the columns that it counts named as this table's. */
  public Progress of(String table) {
    return new Progress(root, table.isEmpty() ? "" : table + ".");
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
    root.changedValues.forEach((what, count) -> all.add(what + ": " + count + "."));
    return all;
  }
}
