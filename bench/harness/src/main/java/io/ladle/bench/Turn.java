package io.ladle.bench;

import java.util.ArrayList;
import java.util.List;

/** One timed run of one entrant. */
record Turn<T>(int round, T entrant) {
  /** Has the entrants alternate, with each round opened by the next of them. */
  static <T> List<Turn<T>> schedule(List<T> entrants, int rounds) {
    List<Turn<T>> turns = new ArrayList<>();
    for (int round = 0; round < rounds; round++) {
      for (int place = 0; place < entrants.size(); place++) {
        turns.add(new Turn<>(round + 1, entrants.get((round + place) % entrants.size())));
      }
    }
    return turns;
  }
}
