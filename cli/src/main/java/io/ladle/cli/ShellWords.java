package io.ladle.cli;

import io.ladle.engine.LadleException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits as Oozie's shell splitter does: a backslash escapes, except within single quotes. */
final class ShellWords {
  private static final Pattern WORD =
      Pattern.compile(
          "(?s)\\G(?:\\s|\\\\\\r?\\n)*+"
              + "((?:[^\\s'\"\\\\]|\\\\[^\\r\\n]|'[^']*+'|\"(?:[^\"\\\\]|\\\\.)*+\")++|\\z)");

  private ShellWords() {}

  static List<String> of(String command) {
    List<String> words = new ArrayList<>();
    Matcher word = WORD.matcher(command);
    while (word.find()) {
      if (word.group(1).isEmpty()) {
        return words;
      }
      words.add(unquote(word.group(1)));
    }
    // Not shown: the command may hold a password.
    throw LadleException.usage("The command ends within quotes, or in a backslash.");
  }

  private static String unquote(String word) {
    StringBuilder plain = new StringBuilder();
    char open = 0;
    for (int i = 0; i < word.length(); i++) {
      char c = word.charAt(i);
      if (c == '\\' && open != '\'') {
        plain.append(word.charAt(++i));
      } else if (open == 0 ? c == '\'' || c == '"' : c == open) {
        open = open == 0 ? c : 0;
      } else {
        plain.append(c);
      }
    }
    return plain.toString();
  }
}
