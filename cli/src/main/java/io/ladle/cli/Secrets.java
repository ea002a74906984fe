package io.ladle.cli;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;

/** Remembers every password that a run meets, and takes them out of what it prints. */
final class Secrets {
  private static final Pattern IN_URL =
      Pattern.compile(
          "(?i)(?:password\\d?|pwd|token|secret)=(\\{[^}]*\\}|[^&;]+)|//[^/:@?;]*:([^/?;]+)@|:(?:thin|oci):[^/@]*/(.+)@");

  private final Set<String> known = new HashSet<>();

  /** Returns the passwords that stand in a JDBC URL, a trust store's included. */
  static List<String> inUrl(String url) {
    List<String> found = new ArrayList<>();
    for (Matcher match = IN_URL.matcher(url); match.find(); ) {
      found.add(ObjectUtils.firstNonNull(match.group(1), match.group(2), match.group(3)));
    }
    return found;
  }

  /** Whether a property, of a driver or of Hadoop, holds a secret rather than says where one is. */
  static boolean isSecret(String property, String value) {
    return property.matches(
            "(?i).*(passw|pwd|\\.pass$|secret|token|credential$|(account|access|encryption|private|api)[._-]?key).*")
        && !property.matches("(?i).*(file|path|alias|provider|class)")
        && !value.matches("true|false");
  }

  void add(String secret) {
    if (!secret.isEmpty()) {
      known.add(secret);
    }
  }

  String hideIn(String text) {
    List<String> longestFirst = new ArrayList<>(known);
    longestFirst.sort(Comparator.comparing(String::length).reversed());
    String hidden = text;
    for (String secret : longestFirst) {
      // Hiding "a" inside every word would garble the message, and give the password away.
      String pattern = secret.length() < 6 ? "(?<!\\w)%s(?!\\w)" : "%s";
      hidden = hidden.replaceAll(String.format(pattern, Pattern.quote(secret)), "****");
    }
    return hidden;
  }
}
