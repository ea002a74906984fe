package io.ladle.cli;

import io.ladle.engine.LadleException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A parsed command line: its tool, and the options that it gave. */
public final class Arguments {
  private final Tool tool;
  private final Map<Option, String> values;
  private final GenericOptions generic;

  Arguments(Tool tool, Map<Option, String> values, GenericOptions generic) {
    this.tool = tool;
    this.values = values;
    this.generic = generic;
  }

  Tool tool() {
    return tool;
  }

  GenericOptions generic() {
    return generic;
  }

  Optional<String> value(Option option) {
    return Optional.ofNullable(values.get(option));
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
}
