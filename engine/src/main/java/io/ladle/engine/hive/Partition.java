package io.ladle.engine.hive;

import io.ladle.engine.LadleException;
import io.ladle.engine.batch.Excerpt;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Values of some or all of a table's partition keys, in the table's order. */
public final class Partition {
  /** What Hive calls NULL, and the empty string too. */
  static final String NULL = "__HIVE_DEFAULT_PARTITION__";

  private static final String NOT_IN_PATHS = "\"#%'*/:=?\\\u007f{[]^";
  private static final Pattern ESCAPE = Pattern.compile("%(\\p{XDigit}{2})");

  private final Map<String, String> values;

  Partition(Map<String, String> values) {
    this.values = values;
  }

  /** Reads a name such as {@code day=2024-01-31/site=a%2Fb}. */
  public static Partition named(String name) {
    Map<String, String> values = new LinkedHashMap<>();
    for (String part : StringUtils.split(name, '/')) {
      if (part.indexOf('=') < 1) {
        throw LadleException.usage(
            "A partition is named as in day=2024-01-31/site=north, and not "
                + Excerpt.of(name)
                + ".");
      }
      values.put(
          unescape(StringUtils.substringBefore(part, "=")),
          unescape(StringUtils.substringAfter(part, "=")));
    }
    return new Partition(values);
  }

  private static String unescape(String escaped) {
    StringBuilder plain = new StringBuilder();
    int done = 0;
    for (Matcher escape = ESCAPE.matcher(escaped); escape.find(); done = escape.end()) {
      plain
          .append(escaped, done, escape.start())
          .append((char) Integer.parseInt(escape.group(1), 16));
    }
    return plain.append(escaped, done, escaped.length()).toString();
  }

  static void appendTo(StringBuilder name, String key, String value) {
    name.append(name.length() > 0 ? "/" : "");
    escape(key, name).append('=');
    escape(value, name);
  }

  private static StringBuilder escape(String text, StringBuilder out) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || NOT_IN_PATHS.indexOf(c) >= 0) {
        out.append(String.format("%%%02X", (int) c));
      } else {
        out.append(c);
      }
    }
    return out;
  }

  public Map<String, String> values() {
    return values;
  }

  /** Returns the name that Hive gives it, which is also its usual path below the table. */
  String name() {
    StringBuilder name = new StringBuilder();
    values.forEach((key, value) -> appendTo(name, key, value));
    return name.toString();
  }

  /** Returns a PARTITION clause after a space, with further keys that have no value; or nothing. */
  String clause(List<String> dynamicKeys) {
    StringJoiner clause = new StringJoiner(", ", " PARTITION (", ")").setEmptyValue("");
    values.forEach((key, value) -> clause.add(HiveSql.name(key) + " = " + HiveSql.literal(value)));
    dynamicKeys.forEach(key -> clause.add(HiveSql.name(key)));
    return clause.toString();
  }

  String clause() {
    return clause(Collections.emptyList());
  }

  /** Returns a string key's value in SQL. By itself it shows its partition's name for NULL. */
  static String nullable(String key) {
    return String.format("NULLIF(CAST(%s AS STRING), %s)", key, HiveSql.literal(NULL));
  }

  /** Returns a WHERE clause after a space, or nothing. */
  String filter() {
    StringJoiner filter = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
    // A key that is a string may show its partition's name in place of NULL.
    values.forEach(
        (key, value) ->
            filter.add(
                String.format(
                    value.equals(NULL)
                        ? "(%1$s IS NULL OR CAST(%1$s AS STRING) = %2$s)"
                        : "%s = %s",
                    HiveSql.name(key),
                    HiveSql.literal(value))));
    return filter.toString();
  }
}
