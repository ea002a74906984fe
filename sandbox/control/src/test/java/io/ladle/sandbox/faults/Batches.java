package io.ladle.sandbox.faults;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The rows that each round is given, in batches. The target must have a round's first few, whole.
 */
final class Batches {
  private final Map<Round, List<Set<Row>>> given = new ConcurrentHashMap<>();
  private final Set<Round> due = ConcurrentHashMap.newKeySet();

  boolean has(Round round) {
    return given.containsKey(round);
  }

  void give(Round round, List<Set<Row>> batches) {
    given.put(round, batches);
  }

  void expect(Round round) {
    due.add(round);
  }

  /** Returns how many of a round's rows the copy has. */
  long countIn(List<Row> copy, Round round) {
    return given.get(round).stream()
        .flatMap(Set::stream)
        .filter(Set.copyOf(copy)::contains)
        .count();
  }

  /** Whether the copy has some of the round's last batch. */
  boolean showsIn(List<Row> copy, Round round) {
    return shown(copy, given.get(round)) == given.get(round).size();
  }

  private static int shown(List<Row> copy, List<Set<Row>> batches) {
    int count = batches.size();
    while (count > 0 && copy.stream().noneMatch(batches.get(count - 1)::contains)) {
      count--;
    }
    return count;
  }

  /** A batch's rows take the place of {@code before}'s with the same id. */
  Tally tally(Set<Row> before, List<Row> copy) {
    Map<Integer, Row> expected = new HashMap<>();
    before.forEach(row -> expected.put(row.id(), row));
    given.forEach(
        (round, batches) ->
            batches.stream()
                .limit(due.contains(round) ? batches.size() : shown(copy, batches))
                .flatMap(Set::stream)
                .forEach(row -> expected.put(row.id(), row)));
    return Tally.of(new HashSet<>(expected.values()), copy);
  }
}
