package io.ladle.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;

/** What a run has done so far. Every worker adds to it, and any thread may read it. */
public final class Progress {
  private final LongAdder rows = new LongAdder();
  private final List<String> notes = new ArrayList<>();
  private final Map<String, Long> changedValues = new TreeMap<>();

  public void addRows(long count) {
    rows.add(count);
  }

  public long rows() {
    return rows.sum();
  }

  /** Records something that the user should know about a run that succeeds. */
  public synchronized void note(String sentence) {
    notes.add(sentence);
  }

  /** Counts values that did not arrive as they were; {@code how} reads like "rounded". */
  public synchronized void countChanged(String column, String how, long count) {
    changedValues.merge("Column " + column + ", values " + how, count, Long::sum);
  }

  public synchronized List<String> notes() {
    List<String> all = new ArrayList<>(notes);
    changedValues.forEach((what, count) -> all.add(what + ": " + count + "."));
    return all;
  }
}
