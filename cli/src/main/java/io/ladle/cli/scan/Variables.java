package io.ladle.cli.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Fills in a workflow's expressions, as far as they are plain properties. */
public final class Variables {
  private static final Pattern EXPRESSION = Pattern.compile("\\$\\{\\s*+([^}]*+)\\}");
  private static final Pattern LOOKUP = Pattern.compile("wf:conf\\(\\s*['\"](.*)['\"]\\s*\\)");

  /** Oozie resolves the job's properties among themselves in the same way. */
  private final Configuration properties = new Configuration(false);

  Variables(Map<String, String> values) {
    values.forEach(properties::set);
  }

  /** Returns the names of the variables and functions that a filled text still has. */
  public static List<String> unknownIn(String text) {
    List<String> names = new ArrayList<>();
    for (Matcher expression = EXPRESSION.matcher(text); expression.find(); ) {
      names.add(expression.group(1));
    }
    return names;
  }

  String fill(String text) {
    String once = replace(text, name -> properties.get(name, "${" + name + "}"));
    // What is left must count as one word.
    return replace(once, name -> "${" + name.replaceFirst("(?s)[^\\w.:-].*", "") + "}");
  }

  private static String replace(String text, UnaryOperator<String> valueOf) {
    StringBuilder filled = new StringBuilder();
    int done = 0;
    for (Matcher expression = EXPRESSION.matcher(text);
        expression.find();
        done = expression.end()) {
      String name = LOOKUP.matcher(expression.group(1).trim()).replaceFirst("$1");
      filled.append(text, done, expression.start()).append(valueOf.apply(name));
    }
    return filled.append(text, done, text.length()).toString();
  }
}
