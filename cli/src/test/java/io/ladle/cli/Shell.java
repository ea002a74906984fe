package io.ladle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Runs command lines in this JVM, as {@code bin/ladle} would. */
final class Shell {
  /** What a command left on its streams. */
  record Result(int status, String out, String err) {}

  final Map<String, String> environment = new HashMap<>();

  Result run(Object... words) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Surroundings surroundings =
        Surroundings.shell(
            environment, new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
    int status = 0;
    try (Command command = new Command(new Configuration(), surroundings, false)) {
      command.run(Stream.of(words).flatMap(Shell::flatten).toList());
    } catch (CommandFailure failure) {
      status = failure.exitStatus();
    }
    return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  private static Stream<String> flatten(Object word) {
    return word instanceof List<?> list
        ? list.stream().map(String::valueOf)
        : Stream.of(word.toString());
  }
}
