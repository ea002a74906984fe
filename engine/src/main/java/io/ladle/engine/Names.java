package io.ladle.engine;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Matches the names that people type to the names that exist. */
public final class Names {
  private static final String JAVA_KEYWORDS =
      " abstract assert boolean break byte case catch char class const continue default do double"
          + " else enum extends false final finally float for goto if implements import instanceof"
          + " int interface long native new null package private protected public return short"
          + " static strictfp super switch synchronized this throw throws transient true try void"
          + " volatile while ";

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

  /** As {@link #indexOf}, for a name from a file, which Sqoop may have made into an identifier. */
  public static int indexOfStored(String stored, List<String> names) {
    int found = indexOf(stored, names);
    return found >= 0
        ? found
        : indexOf(stored, names.stream().map(Names::javaIdentifier).collect(Collectors.toList()));
  }

  /** Returns the name of the Java field that Sqoop would generate for a column. */
  public static String javaIdentifier(String name) {
    StringBuilder identifier = new StringBuilder();
    for (char c : StringUtils.deleteWhitespace(name).toCharArray()) {
      identifier.append(Character.isJavaIdentifierPart(c) ? c : '_');
    }
    String word = identifier.toString();
    boolean usable =
        !word.startsWith("_")
            && !word.isEmpty()
            && Character.isJavaIdentifierStart(word.charAt(0))
            && !JAVA_KEYWORDS.contains(" " + word + " ");
    return usable ? word : "_" + word;
  }
}
