package io.ladle.bench.differential;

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

/** Real Sqoop and {@code bin/sqoop}, on one database and in a zone with a clock change. */
final class Tools implements AutoCloseable {
  static final String ZONE = "America/New_York";

  static final Path CHECKOUT = Path.of(System.getProperty("ladle.checkout"));
  static final List<String> JVM_OPTIONS =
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
  private final LadleCommand ladle;
  private int commands;

  Tools(TestDatabase db, Path scratch) throws IOException {
    this.db = db;
    this.scratch = scratch;
    ladle = new LadleCommand("bin/sqoop", db, scratch);
    sqoop =
        new SqoopSession(
            new SqoopLauncher(CHECKOUT, JVM_OPTIONS),
            Files.createDirectory(scratch.resolve("sqoop")));
  }

  static Outcome assertSuccess(Outcome outcome) {
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return outcome;
  }

  /** Shows the first line that differs, and not all of them. */
  static void assertSameLines(List<String> actual, List<String> expected, String context) {
    for (int i = 0; i < Math.min(actual.size(), expected.size()); i++) {
      assertThat(actual.get(i)).as("%s", context).isEqualTo(expected.get(i));
    }
    assertThat(actual.size()).as("%s", context).isEqualTo(expected.size()).isPositive();
  }

  @SafeVarargs
  static <T> List<T> words(List<T>... parts) {
    List<T> words = new ArrayList<>();
    for (List<T> part : parts) {
      words.addAll(part);
    }
    return words;
  }

  /** Sqoop is always told the columns, as on MySQL 8.4 it may take them in alphabetical order. */
  Imported importing(Tool tool, String table, List<String> columns, List<String> flags)
      throws Exception {
    // Kite demands a plain name of the parent too.
    Path folder = scratch.resolve("imports/out" + commands++);
    List<String> target = List.of("--target-dir", folder.toString());
    return new Imported(transfer(tool, "import", table, columns, words(flags, target)), folder);
  }

  Outcome exporting(Tool tool, String table, List<String> columns, Path folder, List<String> flags)
      throws Exception {
    return transfer(
        tool, "export", table, columns, words(flags, List.of("--export-dir", folder.toString())));
  }

  String eval(Tool tool, String sql) throws Exception {
    List<String> query = List.of("--query", sql);
    return assertSuccess(
            tool == Tool.SQOOP
                ? sqoop.run(words(List.of("eval"), login(db), query))
                : ladle.run("eval", query))
        .out();
  }

  private Outcome transfer(
      Tool tool, String verb, String table, List<String> columns, List<String> flags)
      throws Exception {
    List<String> words =
        words(flags, List.of("--table", table, "--columns", String.join(",", columns)));
    if (!flags.contains("--as-avrodatafile")) {
      // The class also names an Avro record, so those imports have a table of their own instead.
      words.addAll(List.of("--class-name", "Generated" + commands++));
    }
    return tool == Tool.SQOOP
        ? sqoop.transfer(verb, words(words, login(db)))
        : ladle.run(verb, words(words, List.of("-m", "1")));
  }

  static List<String> login(TestDatabase db) {
    return List.of("--connect", db.url(), "--username", db.user(), "--password", db.password());
  }

  @Override
  public void close() {
    sqoop.close();
  }
}
