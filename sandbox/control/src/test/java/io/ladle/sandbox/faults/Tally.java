package io.ladle.sandbox.faults;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** How a copy differs from what it should be. A row that should not be there counts as repeated. */
record Tally(List<Row> lost, List<Row> repeated) {
  static final Tally CLEAN = new Tally(List.of(), List.of());

  static Tally of(Set<Row> expected, List<Row> copy) {
    Set<Row> missing = new HashSet<>(expected);
    List<Row> surplus = copy.stream().filter(row -> !missing.remove(row)).toList();
    return new Tally(List.copyOf(missing), surplus);
  }

  void mustBeClean(String what) {
    if (!equals(CLEAN)) {
      throw new Wrong(what, this);
    }
  }

  static final class Wrong extends AssertionError {
    private static final long serialVersionUID = 1L;

    final transient Tally tally;

    Wrong(String what, Tally tally) {
      super(
          "%s has lost %s and repeats %s".formatted(what, some(tally.lost), some(tally.repeated)));
      this.tally = tally;
    }

    private static String some(List<Row> rows) {
      return rows.size() + " rows " + rows.stream().limit(4).map(row -> "(" + row + ")").toList();
    }
  }
}
