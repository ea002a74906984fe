package io.ladle.cli;

import io.ladle.engine.LadleException;
import io.ladle.engine.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads a command line as Sqoop does: one dash or two, a value after a space or an equals sign, a
 * pair of double quotes dropped, and the first of a repeated flag kept.
 */
final class ArgumentParser {
  private final Tool tool;
  private final Deque<String> remaining;
  private final Consumer<String> warnings;
  private final Map<Option, String> values = new EnumMap<>(Option.class);
  private final List<GenericOption.Setting> generic = new ArrayList<>();
  private final List<String> operands = new ArrayList<>();
  private String previous;

  private ArgumentParser(Tool tool, List<String> words, Consumer<String> warnings) {
    this.tool = tool;
    this.remaining = new ArrayDeque<>(words);
    this.warnings = warnings;
    previous = tool.word();
  }

  static Arguments parse(
      Tool tool, List<String> words, boolean sqoopCompatible, Consumer<String> warnings) {
    ArgumentParser parser = new ArgumentParser(tool, words, warnings);
    while (!parser.remaining.isEmpty()) {
      parser.take(parser.remaining.remove());
    }
    if (sqoopCompatible) {
      parser.values.putIfAbsent(Option.SQOOP_COMPATIBLE, "true");
    }
    return new Arguments(tool, parser.values, parser.generic, parser.operands, Optional.empty());
  }

  private void take(String word) {
    if (word.equals("--")) {
      // What Sqoop passes to a connector after this is in the same table as every other flag.
      return;
    }
    if (!word.startsWith("-") && (tool == Tool.STATE || tool == Tool.SCAN)) {
      operands.add(word);
      return;
    }
    if (!word.startsWith("-")) {
      // Not shown: it may be the rest of a password.
      throw LadleException.usage(
          "A word after " + previous + " belongs to no flag. Quote a value that has spaces.");
    }
    if (word.startsWith("-D") && word.length() > 2) {
      addGeneric(GenericOption.PROPERTY, word.substring(2));
      previous = "-D";
      return;
    }
    String name = nameOf(word);
    Optional<String> attached =
        word.contains("=") ? Optional.of(StringUtils.substringAfter(word, "=")) : Optional.empty();
    Optional<GenericOption> hadoops = GenericOption.named(name);
    if (hadoops.isPresent()) {
      previous = "-" + name;
      addGeneric(hadoops.get(), attached.orElseGet(this::nextValue));
    } else if (word.matches("-m\\d+")) {
      set(optionNamed("m", word), word.substring(2));
    } else {
      Option option = optionNamed(name, word);
      previous = option.toString();
      set(option, attached.orElseGet(() -> option.isSwitch() ? "true" : nextValue()));
    }
  }

  private void addGeneric(GenericOption option, String value) {
    GenericOption.Setting setting = option.with(value);
    SqoopProperties.warnIfUnread(setting.property(), warnings);
    generic.add(setting);
  }

  /** Returns the option that a word such as {@code --table} or {@code --table=t} names. */
  static Optional<Option> optionOf(String word) {
    return word.startsWith("-") ? Option.named(nameOf(word)) : Optional.empty();
  }

  /** Whether the next word is this one's value. */
  static boolean awaitsValue(String word) {
    return word.startsWith("-")
        && !word.contains("=")
        && (GenericOption.named(nameOf(word)).isPresent()
            || optionOf(word).filter(option -> !option.isSwitch()).isPresent());
  }

  private static String nameOf(String word) {
    return StringUtils.substringBefore(word, "=").replaceFirst("^--?", "");
  }

  private Option optionNamed(String name, String word) {
    Optional<Option> found = Option.named(name);
    if (!found.isPresent()) {
      Refusal.ofFlag(name);
      List<String> flags =
          Arrays.stream(Option.values())
              .filter(option -> option.group().appliesTo(tool))
              .map(Option::toString)
              .collect(Collectors.toList());
      // People who know the mysql client attach a password to -p.
      String shown =
          word.matches("-[pP].+") ? word.substring(0, 2) + "..." : word.split("[=\\s]", 2)[0];
      throw LadleException.usage(
          String.format(
              "There is no flag %s.%s See ladle help %s.",
              shown, Names.suggestion("--" + name, flags), tool.word()));
    }
    if (!found.get().group().appliesTo(tool)) {
      throw LadleException.usage("The " + tool.word() + " tool does not take " + found.get() + ".");
    }
    return found.get();
  }

  private String nextValue() {
    String next = remaining.peek();
    if (next == null || optionOf(next).isPresent()) {
      throw LadleException.usage(previous + " needs a value.");
    }
    return remaining.remove();
  }

  private void set(Option option, String given) {
    String value = given.replaceFirst("(?s)^\"([^\"]*)\"\\z", "$1");
    if (option.isSwitch()) {
      // An empty element is how a workflow turns a switch on.
      value = value.isEmpty() ? "true" : value.toLowerCase(Locale.ROOT);
      if (!value.equals("true") && !value.equals("false")) {
        throw LadleException.usage(option + " is either true or false.");
      }
    } else if (value.isEmpty() && !option.mayBeEmpty()) {
      throw LadleException.usage(option + " is empty.");
    }
    String earlier = values.putIfAbsent(option, value);
    if (earlier != null && !earlier.equals(value)) {
      warnings.accept(option + " is given twice. As in Sqoop, the first value counts.");
    }
  }
}
