package io.ladle.cli;

import io.ladle.engine.LadleException;
import io.ladle.engine.plan.TextFormat;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;

/** Turns the delimiter and null options into a text format. */
final class TextOptions {
  private static final Pattern JAVA_ESCAPE =
      Pattern.compile("\\\\([btnfr\"'\\\\]|u\\p{XDigit}{4}|[0-7]{1,3})");
  private static final Pattern CHARACTER_CODE =
      Pattern.compile("\\\\0(?:[xX](\\p{XDigit}{1,4})|([0-7]{0,5}))");

  private final Arguments arguments;
  private final Consumer<String> warnings;
  private final boolean reading;

  TextOptions(Arguments arguments, Consumer<String> warnings) {
    this.arguments = arguments;
    this.warnings = warnings;
    reading = arguments.tool() == Tool.EXPORT;
  }

  TextFormat resolve() {
    arguments.allowOneOf(Option.ENCLOSED_BY, Option.OPTIONALLY_ENCLOSED_BY);
    arguments.allowOneOf(Option.INPUT_ENCLOSED_BY, Option.INPUT_OPTIONALLY_ENCLOSED_BY);
    Optional<Character> field =
        given(Option.INPUT_FIELDS_TERMINATED_BY, Option.FIELDS_TERMINATED_BY).map(this::character);
    Optional<Character> record =
        given(Option.INPUT_LINES_TERMINATED_BY, Option.LINES_TERMINATED_BY).map(this::character);
    Optional<Character> escape =
        given(Option.INPUT_ESCAPED_BY, Option.ESCAPED_BY).map(this::character);
    Optional<Option> quote =
        given(
            Option.INPUT_ENCLOSED_BY,
            Option.INPUT_OPTIONALLY_ENCLOSED_BY,
            Option.ENCLOSED_BY,
            Option.OPTIONALLY_ENCLOSED_BY);
    boolean mysql = arguments.has(Option.MYSQL_DELIMITERS);

    boolean sqoopRules =
        mysql
            || arguments.has(Option.SQOOP_COMPATIBLE)
            || Stream.of(field, record, escape, quote).anyMatch(Optional::isPresent);
    TextFormat.Builder format = sqoopRules ? TextFormat.delimited() : TextFormat.csv();
    if (mysql) {
      format.quote('\'').escape('\\');
    }
    if (imitatesMysqldump(arguments)) {
      format.databaseSpelling(true).nullString("NULL").nullNonString("NULL");
    }
    format.separatorStated(mysql || field.isPresent()).escapeStated(mysql || escape.isPresent());
    field.ifPresent(format::fieldSeparator);
    record.ifPresent(format::recordSeparator);
    escape.ifPresent(format::escape);
    quote.ifPresent(
        option -> format.quote(character(option)).quoteAll(option == Option.ENCLOSED_BY));
    given(Option.INPUT_NULL_STRING, Option.NULL_STRING)
        .map(this::text)
        .ifPresent(format::nullString);
    given(Option.INPUT_NULL_NON_STRING, Option.NULL_NON_STRING)
        .map(this::text)
        .ifPresent(format::nullNonString);
    if (arguments.value(Option.HEADER).isPresent()) {
      format.header(
          arguments.has(Option.HEADER) ? TextFormat.Header.PRESENT : TextFormat.Header.ABSENT);
    }
    return format.build();
  }

  static boolean imitatesMysqldump(Arguments arguments) {
    return arguments.has(Option.SQOOP_COMPATIBLE)
        && arguments.has(Option.DIRECT)
        && arguments.required(Option.CONNECT).startsWith("jdbc:mysql:")
        // Sqoop itself goes back to JDBC for a query.
        && !arguments.has(Option.QUERY)
        // A Hive table has its own spellings.
        && !new HiveOptions(arguments).areOn();
  }

  /** Returns the first of these that was given and has a say. */
  private Optional<Option> given(Option... byPriority) {
    for (Option option : byPriority) {
      if (!arguments.has(option)) {
        continue;
      }
      boolean inputSide = option.group() == Option.Group.INPUT_TEXT;
      boolean isNullText = option.mayBeEmpty();
      if (inputSide && !reading) {
        warnings.accept(option + " has no effect on an import.");
      } else if (!inputSide && !isNullText && arguments.has(Option.MYSQL_DELIMITERS)) {
        warnings.accept(option + " has no effect beside " + Option.MYSQL_DELIMITERS + ".");
      } else {
        return Optional.of(option);
      }
    }
    return Optional.empty();
  }

  private char character(Option option) {
    String value = arguments.required(option);
    Matcher code = CHARACTER_CODE.matcher(value);
    if (code.matches()) {
      boolean hex = code.group(1) != null;
      return (char)
          (hex ? Integer.parseInt(code.group(1), 16) : Integer.parseInt("0" + code.group(2), 8));
    }
    String literal = unescape(value);
    if (literal.length() > 1) {
      if (value.startsWith("\\") || Character.isSurrogate(literal.charAt(0))) {
        throw LadleException.usage(
            option + " takes one character, such as , or \\t or \\001, and not " + value + ".");
      }
      warnings.accept(
          String.format(
              "%s takes one character. As in Sqoop, %s means %s",
              option, value, literal.charAt(0)));
    }
    return literal.charAt(0);
  }

  private String text(Option option) {
    return unescape(arguments.required(option));
  }

  /**
   * Sqoop pasted these values into Java source, so scripts write {@code \\N} for {@code \N}. A
   * backslash that Java would have refused stands for itself.
   */
  static String unescape(String value) {
    StringBuilder plain = new StringBuilder();
    int done = 0;
    for (Matcher escape = JAVA_ESCAPE.matcher(value); escape.find(); done = escape.end()) {
      plain
          .append(value, done, escape.start())
          .append(StringEscapeUtils.unescapeJava(escape.group()));
    }
    return plain.append(value, done, value.length()).toString();
  }
}
