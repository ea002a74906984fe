package io.ladle.bench.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** One choice of Sqoop's delimiter and null flags. A character that is absent is 0. */
record TextRules(
    char field,
    char line,
    char quote,
    boolean quoteAll,
    char escape,
    String nullString,
    String nullNonString) {
  static final TextRules DEFAULT = new TextRules(',', '\n', '\0', false, '\0', "null", "null");
  private static final TextRules MYSQL =
      new TextRules(',', '\n', '\'', false, '\\', "null", "null");

  /** Any six rounds in a row have each kind of quoting, with and without an escape character. */
  static TextRules random(Random random, int round) {
    if (round % 12 == 10) {
      return MYSQL;
    }
    int quoting = round % 3;
    char quote = quoting == 0 ? 0 : pick(random, "\"'~");
    char escape = round % 2 == 1 ? 0 : pick(random, "\\\\^");
    // Numbers, dates and hex have these too, so they are separators only where they are protected.
    String risky = quote != 0 || escape != 0 ? " :.-" : "";
    List<String> nulls = List.of("null", "null", "\\N", "", "NULL", "n/a");
    return new TextRules(
        pick(random, ",,|\t\1" + risky),
        pick(random, "\n\n\n\n;\2"),
        quote,
        quoting == 2,
        escape,
        nulls.get(random.nextInt(nulls.size())),
        nulls.get(random.nextInt(nulls.size())));
  }

  private static char pick(Random random, String choices) {
    return choices.charAt(random.nextInt(choices.length()));
  }

  /** {@code prefix} is {@code --} for an import and {@code --input-} for an export. */
  List<String> flags(String prefix) {
    if (equals(MYSQL)) {
      return List.of("--mysql-delimiters");
    }
    List<String> flags = new ArrayList<>();
    add(flags, prefix + "fields-terminated-by", field, DEFAULT.field);
    add(flags, prefix + "lines-terminated-by", line, DEFAULT.line);
    add(flags, prefix + (quoteAll ? "enclosed-by" : "optionally-enclosed-by"), quote, '\0');
    add(flags, prefix + "escaped-by", escape, '\0');
    if (!nullString.equals(DEFAULT.nullString)) {
      flags.addAll(List.of(prefix + "null-string", nullString.replace("\\", "\\\\")));
    }
    if (!nullNonString.equals(DEFAULT.nullNonString)) {
      flags.addAll(List.of(prefix + "null-non-string", nullNonString.replace("\\", "\\\\")));
    }
    return flags;
  }

  private static void add(List<String> flags, String flag, char value, char usual) {
    if (value != usual) {
      boolean asCode = value <= ' ' || value == '"' || value == '-';
      flags.addAll(List.of(flag, asCode ? "\\0%o".formatted((int) value) : "" + value));
    }
  }

  /** Returns texts that Sqoop's files cannot tell from something else under these rules. */
  List<String> ambiguousTexts() {
    List<String> texts = new ArrayList<>(List.of(nullString));
    if (escape == 0 && quote == 0) {
      texts.addAll(List.of("a" + field + "b", "a" + line + "b"));
    } else if (escape == 0) {
      texts.add(quote + "a" + quote + field + "b");
    }
    return texts;
  }

  /** Whether Sqoop's file has this text in a way that is certain to be read back. */
  boolean holds(String text) {
    if (text.equals(nullString)) {
      return false;
    }
    if (line == '\n' && text.contains("\r")) {
      // To Hadoop's readers it ends a line, and Sqoop never protects it.
      return false;
    }
    if (text.equals("\\N") && nullString.equals(DEFAULT.nullString) && escape != '\\') {
      // Ladle's export asks what it means.
      return false;
    }
    boolean separates = text.indexOf(field) >= 0 || text.indexOf(line) >= 0;
    if (escape != 0 || quote == 0) {
      return escape != 0 || !separates;
    }
    return text.indexOf(quote) < 0 || (!quoteAll && !separates && text.charAt(0) != quote);
  }
}
