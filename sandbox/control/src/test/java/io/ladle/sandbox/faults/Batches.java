package io.ladle.sandbox.faults;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The rows that each round is given. Each batch must be in the target whole, or not at all. */
final class Batches {
  private final Map<Round, Set<Row>> given = new ConcurrentHashMap<>();
  private final Set<Round> due = ConcurrentHashMap.newKeySet();

  boolean has(Round round) {
    return given.containsKey(round);
  }

  void give(Round round, Set<Row> rows) {
    given.put(round, rows);
  }

  void expect(Round round) {
    due.add(round);
  }

  boolean showsIn(List<Row> copy, Round round) {
    return copy.stream().anyMatch(given.get(round)::contains);
  }

  /** A batch's rows take the place of {@code before}'s with the same id. */
  Tally tally(Set<Row> before, List<Row> copy) {
    Map<Integer, Row> expected = new HashMap<>();
    before.forEach(row -> expected.put(row.id(), row));
    given.forEach(
        (round, rows) -> {
          if (due.contains(round) || showsIn(copy, round)) {
            rows.forEach(row -> expected.put(row.id(), row));
          }
        });
    return Tally.of(new HashSet<>(expected.values()), copy);
  }
}
