package io.ladle.action;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jdom.Element;

/** A {@code <ladle>} or {@code <sqoop>} node as words. The launcher knows what they mean. */
final class NodeCommandLine {
  /** The tools whose second attempt finds out what the first one did. */
  private static final String REPEATABLE =
      "import|import-all-tables|export|create-hive-table|merge";

  private final List<String> words = new ArrayList<>();
  private String form;

  NodeCommandLine(Element node) {
    form =
        node.getName().equals("sqoop")
            ? LauncherContract.SQOOP_ARGUMENTS
            : LauncherContract.LADLE_ARGUMENTS;
    for (Element child : children(node)) {
      String name = child.getName();
      if (name.equals("arg")) {
        words.add(child.getTextTrim());
      } else if (name.equals("command")) {
        form = LauncherContract.SQOOP_COMMAND;
        words.add(child.getTextTrim());
      } else if (name.matches(REPEATABLE + "|eval")) {
        form = LauncherContract.LADLE_ELEMENTS;
        words.add(name);
        for (Element option : children(child)) {
          words.add("--" + option.getName() + "=" + option.getTextTrim());
        }
      }
    }
  }

  /** Returns the value of {@link LauncherContract#FORM}. */
  String form() {
    return form;
  }

  /** Returns the value of {@link LauncherContract#WORDS}. */
  byte[] encoded() {
    return words.stream().map(word -> word + '\0').collect(Collectors.joining()).getBytes(UTF_8);
  }

  /** False for eval, and for a saved job or an options file, which may hold one. */
  boolean isSafeToRepeat() {
    return String.join(" ", words).matches("(?s)((?i)sqoop\\s+)?(" + REPEATABLE + ")(\\s.*)?");
  }

  @SuppressWarnings("unchecked") // JDOM 1 has no generics.
  private static List<Element> children(Element parent) {
    return parent.getChildren();
  }
}
