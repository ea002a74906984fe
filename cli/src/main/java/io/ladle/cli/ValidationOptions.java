package io.ladle.cli;

import io.ladle.engine.LadleException;
import java.util.function.Consumer;

/** Reads {@code --validate}, and refuses Sqoop's plug-ins for it, which Ladle cannot run. */
final class ValidationOptions {
  private ValidationOptions() {}

  static boolean areOn(Arguments arguments, Consumer<String> warnings) {
    allowOnly(arguments, Option.VALIDATOR, "RowCountValidator");
    allowOnly(arguments, Option.VALIDATION_THRESHOLD, "AbsoluteValidationThreshold");
    allowOnly(arguments, Option.VALIDATION_FAILUREHANDLER, "(Abort|Log)OnFailureHandler");
    if (arguments.value(Option.VALIDATION_FAILUREHANDLER).orElse("").contains(".LogOn")) {
      warnings.accept(
          "A difference fails the run, whatever " + Option.VALIDATION_FAILUREHANDLER + " says.");
    }
    return arguments.has(Option.VALIDATE);
  }

  private static void allowOnly(Arguments arguments, Option option, String sqoopsClasses) {
    if (arguments.has(option)
        && !arguments
            .required(option)
            .matches("org\\.apache\\.sqoop\\.validation\\." + sqoopsClasses)) {
      throw LadleException.usage(
          String.format(
              "Ladle cannot run the class %s. Leave out %s: %s alone compares every value.",
              arguments.required(option), option, Option.VALIDATE));
    }
  }
}
