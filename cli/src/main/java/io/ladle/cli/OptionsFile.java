package io.ladle.cli;

import io.ladle.engine.LadleException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Expands {@code --options-file FILE} in place: one argument a line, as Sqoop reads it. */
final class OptionsFile {
  private static final String FLAG = "--options-file";

  private OptionsFile() {}

  static List<String> expand(List<String> words, Surroundings surroundings) {
    List<String> expanded = new ArrayList<>();
    for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
      String word = rest.next();
      if (word.startsWith(FLAG + "=")) {
        expanded.addAll(read(word.substring(FLAG.length() + 1), surroundings));
      } else if (!word.equals(FLAG)) {
        expanded.add(word);
      } else if (rest.hasNext()) {
        expanded.addAll(read(rest.next(), surroundings));
      } else {
        throw LadleException.usage(FLAG + " needs a value.");
      }
    }
    return expanded;
  }

  private static List<String> read(String file, Surroundings surroundings) {
    String[] lines = surroundings.localText(file, "options file").split("\n", -1);
    List<String> words = new ArrayList<>();
    StringBuilder continued = new StringBuilder();
    for (int i = 0; i < lines.length; i++) {
      String line = lines[i].trim();
      String place = "Line " + (i + 1) + " of the options file " + file;
      if (line.isEmpty() || line.startsWith("#")) {
        continue;
      }
      if (line.startsWith(FLAG)) {
        throw LadleException.usage(place + " names another; they do not nest.");
      }
      if (line.endsWith("\\")) {
        continued.append(line, 0, line.length() - 1);
      } else {
        words.add(continued.length() > 0 ? continued + line : unquote(line, place));
        continued.setLength(0);
      }
    }
    if (continued.length() > 0) {
      throw LadleException.usage(
          "The options file " + file + " ends in a backslash. Quote it if it is a value.");
    }
    return words;
  }

  private static String unquote(String line, String place) {
    char first = line.charAt(0);
    if (first != '\'' && first != '"') {
      return line;
    }
    if (line.length() < 2 || line.charAt(line.length() - 1) != first) {
      throw LadleException.usage(place + " opens a quote that its end does not close.");
    }
    return line.substring(1, line.length() - 1);
  }
}
