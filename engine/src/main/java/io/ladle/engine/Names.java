package io.ladle.engine;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Matches the names that people type to the names that exist. */
public final class Names {
  private Names() {}

  /** Returns the position of the name itself, else of its only twin in another case, else -1. */
  public static int indexOf(String wanted, List<String> names) {
    int exact = names.indexOf(wanted);
    if (exact >= 0) {
      return exact;
    }
    int[] twins =
        IntStream.range(0, names.size())
            .filter(i -> names.get(i).equalsIgnoreCase(wanted))
            .toArray();
    return twins.length == 1 ? twins[0] : -1;
  }

  /** Returns " Did you mean x?" for a near miss, and otherwise nothing. */
  public static String suggestion(String wanted, Collection<String> names) {
    String typed = wanted.toLowerCase(Locale.ROOT);
    LevenshteinDistance within = new LevenshteinDistance(Math.min(3, 1 + typed.length() / 4));
    Function<String, Integer> distance = name -> within.apply(typed, name.toLowerCase(Locale.ROOT));
    return names.stream()
        .filter(name -> distance.apply(name) >= 0)
        .min(Comparator.comparing(distance))
        .map(name -> " Did you mean " + name + "?")
        .orElse("");
  }
}
