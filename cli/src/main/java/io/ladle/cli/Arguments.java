package io.ladle.cli;

import io.ladle.engine.LadleException;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.conf.Configuration;

/** A parsed command line: its tool, and the options that it gave. */
public final class Arguments {
  /** An override of one of these takes the place of all. */
  private static final List<List<Option>> ALTERNATIVES =
      Arrays.asList(
          LoginOptions.PASSWORD_WAYS,
          Arrays.asList(Option.TARGET_DIR, Option.WAREHOUSE_DIR),
          Arrays.asList(Option.ENCLOSED_BY, Option.OPTIONALLY_ENCLOSED_BY),
          Arrays.asList(Option.INPUT_ENCLOSED_BY, Option.INPUT_OPTIONALLY_ENCLOSED_BY),
          Arrays.asList(
              Option.AS_TEXTFILE,
              Option.AS_SEQUENCEFILE,
              Option.AS_AVRODATAFILE,
              Option.AS_PARQUETFILE,
              Option.AS_ORCFILE));

  private final Tool tool;
  private final Map<Option, String> values;
  private final List<GenericOption.Setting> generic;
  private final List<String> operands;
  private final Optional<SavedJob> job;

  Arguments(
      Tool tool,
      Map<Option, String> values,
      List<GenericOption.Setting> generic,
      List<String> operands,
      Optional<SavedJob> job) {
    this.tool = tool;
    this.values = values;
    this.generic = generic;
    this.operands = operands;
    this.job = job;
  }

  Arguments with(Map<Option, String> others) {
    return new Arguments(tool, others, generic, operands, job);
  }

  Arguments overriddenBy(Map<Option, String> overrides) {
    Map<Option, String> flags = new EnumMap<>(Option.class);
    flags.putAll(values);
    for (List<Option> alternatives : ALTERNATIVES) {
      if (!Collections.disjoint(alternatives, overrides.keySet())) {
        alternatives.forEach(flags::remove);
      }
    }
    flags.putAll(overrides);
    return with(flags);
  }

  Tool tool() {
    return tool;
  }

  Map<Option, String> values() {
    return Collections.unmodifiableMap(values);
  }

  List<GenericOption.Setting> generic() {
    return generic;
  }

  /** Returns the words that belong to no flag. Only the state and scan tools have any. */
  List<String> operands() {
    return operands;
  }

  /** Returns the saved job that this command line runs. */
  Optional<SavedJob> job() {
    return job;
  }

  void applyGenericOptions(Configuration configuration) {
    generic.forEach(setting -> setting.applyTo(configuration));
  }

  Optional<String> value(Option option) {
    return Optional.ofNullable(values.get(option));
  }

  /** For an option that a job or a site may also set, as {@code ladle.on-loss}. */
  Optional<String> valueOrProperty(Option option, Configuration configuration) {
    return Optional.ofNullable(
        values.getOrDefault(option, configuration.getTrimmed("ladle." + option.word())));
  }

  String required(Option option) {
    return value(option)
        .orElseThrow(
            () ->
                LadleException.usage(
                    String.format("The %s tool needs %s.", tool.word(), option.synopsis())));
  }

  /** Whether a value was given, or a switch is on. */
  boolean has(Option option) {
    return values.containsKey(option) && !(option.isSwitch() && values.get(option).equals("false"));
  }

  void allowOneOf(Option... options) {
    List<String> given =
        Arrays.stream(options).filter(this::has).map(Option::toString).collect(Collectors.toList());
    if (given.size() > 1) {
      throw LadleException.usage(String.join(" and ", given) + " cannot be used together.");
    }
  }

  void needs(Option option, Option other) {
    if (has(option) && !has(other)) {
      throw LadleException.usage(option + " needs " + other + ".");
    }
  }

  /** Returns the items of a list that commas separate. */
  List<String> list(Option option) {
    return Arrays.stream(StringUtils.split(value(option).orElse(""), ','))
        .map(String::trim)
        .collect(Collectors.toList());
  }

  /**
   * Returns the items of a list such as {@code a=X,b=DECIMAL(10,2)}. Sqoop wants %2C for that
   * comma.
   */
  Map<String, String> pairs(Option option) {
    Map<String, String> pairs = new LinkedHashMap<>();
    for (String entry : value(option).orElse("").split(",(?![^(]*\\))", -1)) {
      String plain = entry.replace("%2C", ",");
      if (plain.contains("=")) {
        pairs.put(
            StringUtils.substringBeforeLast(plain, "=").trim(),
            StringUtils.substringAfterLast(plain, "=").trim());
      } else if (!plain.trim().isEmpty()) {
        throw LadleException.usage(option + " takes COLUMN=TYPE, and not " + entry + ".");
      }
    }
    return pairs;
  }

  Optional<Long> number(Option option, long least, long most) {
    Optional<Long> number =
        value(option).map(text -> NumberUtils.toLong(text.trim(), Long.MIN_VALUE));
    if (number.isPresent() && (number.get() < least || number.get() > most)) {
      throw LadleException.usage(
          option
              + " is a number from "
              + least
              + (most == Long.MAX_VALUE ? " up." : " to " + most + "."));
    }
    return number;
  }
}
