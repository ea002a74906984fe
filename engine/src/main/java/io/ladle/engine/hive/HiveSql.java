package io.ladle.engine.hive;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.Excerpt;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Quotes names and values for Hive, which also expands {@code ${...}} anywhere in a statement. */
final class HiveSql {
  private HiveSql() {}

  static String name(String name) {
    if (name.contains("${") || name.chars().anyMatch(Character::isISOControl)) {
      throw LadleException.usage(
          "Hive cannot take the name " + Excerpt.of(name) + ".", Remedy.LEAVE_OUT_OR_RENAME);
    }
    return "`" + name.replace("`", "``") + "`";
  }

  static String table(Optional<String> database, String table) {
    return database.map(present -> name(present) + ".").orElse("") + name(table);
  }

  static String literal(String text) {
    StringBuilder quoted = new StringBuilder("'");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || "'\\$;".indexOf(c) >= 0) {
        quoted.append(String.format("\\%03o", (int) c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('\'').toString();
  }

  static String properties(Map<String, String> properties) {
    return properties.entrySet().stream()
        .map(entry -> literal(entry.getKey()) + " = " + literal(entry.getValue()))
        .collect(Collectors.joining(", ", "(", ")"));
  }
}
