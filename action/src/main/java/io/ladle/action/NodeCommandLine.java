package io.ladle.action;

import java.io.UnsupportedEncodingException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jdom.Element;

/** Spells a {@code <ladle>} node as a command line. The launcher knows what the words mean. */
final class NodeCommandLine {
  /** The tools whose second attempt finds out what the first one did. */
  private static final String REPEATABLE =
      "import|import-all-tables|export|create-hive-table|merge";

  private NodeCommandLine() {}

  /** Returns the child that is named after a tool. */
  static Optional<Element> step(Element node) {
    return children(node).stream()
        .filter(child -> child.getName().matches(REPEATABLE + "|eval"))
        .findFirst();
  }

  /** False for eval, and for a saved job or an options file, which may hold one. */
  static boolean isSafeToRepeat(Element node) {
    return of(node).stream().limit(1).anyMatch(tool -> tool.matches(REPEATABLE));
  }

  static List<String> of(Element node) {
    List<String> words = new ArrayList<>();
    Optional<Element> step = step(node);
    if (step.isPresent()) {
      words.add(step.get().getName());
      for (Element option : children(step.get())) {
        words.add("--" + option.getName() + "=" + option.getTextTrim());
      }
    }
    for (Element child : children(node)) {
      if (child.getName().equals("arg")) {
        words.add(child.getTextTrim());
      }
    }
    return words;
  }

  /** Returns the value of {@link LauncherContract#COMMAND_LINE}. */
  static String encode(List<String> words) {
    StringBuilder encoded = new StringBuilder();
    try {
      for (String word : words) {
        encoded.append(URLEncoder.encode(word, "UTF-8")).append(',');
      }
    } catch (UnsupportedEncodingException e) {
      throw new AssertionError(e);
    }
    return encoded.toString();
  }

  @SuppressWarnings("unchecked") // JDOM 1 has no generics.
  private static List<Element> children(Element parent) {
    return parent.getChildren();
  }
}
