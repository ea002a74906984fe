package io.ladle.bench.differential;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.bench.sqoop.SqoopLauncher;
import io.ladle.bench.sqoop.SqoopSession;
import io.ladle.bench.sqoop.SqoopSession.Outcome;
import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Real Sqoop and {@code bin/sqoop}, on one database and in a zone with a clock change. */
final class Tools implements AutoCloseable {
  static final String ZONE = "America/New_York";

  private static final Path CHECKOUT = Path.of(System.getProperty("ladle.checkout"));
  private static final List<String> JVM_OPTIONS =
      List.of(
          "-Duser.timezone=" + ZONE,
          "-Dfile.encoding=UTF-8",
          "-XX:TieredStopAtLevel=1",
          "-XX:+UseSerialGC");

  enum Tool {
    SQOOP,
    LADLE
  }

  /** An import, and the folder that it was to fill. */
  record Imported(Outcome outcome, Path folder) {
    Path succeeded() {
      assertSuccess(outcome);
      return folder;
    }

    String text() throws IOException {
      return Files.readString(succeeded().resolve("part-m-00000"));
    }
  }

  private final TestDatabase db;
  private final Path scratch;
  private final SqoopSession sqoop;
  private int commands;

  Tools(TestDatabase db, Path scratch) throws IOException {
    this.db = db;
    this.scratch = scratch;
    sqoop =
        new SqoopSession(
            new SqoopLauncher(CHECKOUT, JVM_OPTIONS),
            Files.createDirectory(scratch.resolve("sqoop")));
  }

  static Outcome assertSuccess(Outcome outcome) {
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return outcome;
  }

  @SafeVarargs
  static List<String> words(List<String>... parts) {
    List<String> words = new ArrayList<>();
    for (List<String> part : parts) {
      words.addAll(part);
    }
    return words;
  }

  /** Sqoop is always told the columns, as on MySQL 8.4 it may take them in alphabetical order. */
  Imported importing(Tool tool, String table, List<String> columns, List<String> flags)
      throws Exception {
    Path folder = scratch.resolve("out" + commands++);
    List<String> target = List.of("--target-dir", folder.toString());
    return new Imported(transfer(tool, "import", table, columns, words(flags, target)), folder);
  }

  Outcome exporting(Tool tool, String table, List<String> columns, Path folder, List<String> flags)
      throws Exception {
    return transfer(
        tool, "export", table, columns, words(flags, List.of("--export-dir", folder.toString())));
  }

  String eval(Tool tool, String sql) throws Exception {
    List<String> words = words(List.of("eval"), login(), List.of("--query", sql));
    return assertSuccess(tool == Tool.SQOOP ? sqoop.run(words) : ladle(words)).out();
  }

  private Outcome transfer(
      Tool tool, String verb, String table, List<String> columns, List<String> flags)
      throws Exception {
    List<String> words =
        words(flags, login(), List.of("--table", table, "--columns", String.join(",", columns)));
    if (!flags.contains("--as-avrodatafile")) {
      // The class also names an Avro record, so those imports have a table of their own instead.
      words.addAll(List.of("--class-name", "Generated" + commands++));
    }
    return tool == Tool.SQOOP
        ? sqoop.transfer(verb, words)
        : ladle(words(List.of(verb), words, List.of("-m", "1")));
  }

  private List<String> login() {
    return List.of("--connect", db.url(), "--username", db.user(), "--password", db.password());
  }

  private Outcome ladle(List<String> words) throws Exception {
    Path log = scratch.resolve("log");
    ProcessBuilder command =
        new ProcessBuilder(
                Stream.concat(Stream.of(CHECKOUT.resolve("bin/sqoop").toString()), words.stream())
                    .toList())
            .directory(scratch.toFile())
            .redirectError(log.toFile());
    // The user's own settings could send the output to a cluster.
    command.environment().keySet().removeIf(name -> name.matches("(LADLE|HADOOP)_.*"));
    command.environment().put("LADLE_OPTS", String.join(" ", JVM_OPTIONS));
    command.environment().put("LADLE_STATE_DIR", scratch.resolve("state").toString());
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = command.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Outcome(process.waitFor(), out, Files.readString(log));
  }

  @Override
  public void close() {
    sqoop.close();
  }
}
