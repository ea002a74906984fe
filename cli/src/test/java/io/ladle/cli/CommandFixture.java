package io.ladle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.MySqlServer;
import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A MySQL database with a small table, and a folder. */
abstract class CommandFixture {
  final Shell shell = new Shell();
  @TempDir Path scratch;
  TestDatabase db;
  Path out;

  @BeforeEach
  void createPeople() throws Exception {
    db = MySqlServer.shared().newDatabase();
    db.execute(
        "CREATE TABLE people (id INT PRIMARY KEY, name VARCHAR(30)); INSERT INTO people VALUES (1, 'ann'), (2, NULL)");
    out = scratch.resolve("out");
    shell.environment.put("LADLE_STATE_DIR", scratch.resolve("state").toString());
  }

  @AfterEach
  void close() throws Exception {
    db.close();
  }

  List<String> account() {
    return List.of("--connect", db.url(), "--username", db.user());
  }

  Shell.Result run(String tool, Object... flags) {
    return shell.run(
        ArrayUtils.addAll(new Object[] {tool, account(), "--password", db.password()}, flags));
  }

  Shell.Result succeed(String tool, Object... flags) {
    Shell.Result result = run(tool, flags);
    assertThat(result.status()).as(result.err()).isZero();
    return result;
  }

  String imported(Object... flags) throws IOException {
    succeed(
        "import",
        ArrayUtils.addAll(
            new Object[] {"--table", "people", "--target-dir", out, "--delete-target-dir"}, flags));
    return Files.readString(out.resolve("part-m-00000"));
  }

  /** Returns the text of every file in a folder and below it, but for markers. */
  static String textUnder(Path folder) throws IOException {
    StringBuilder text = new StringBuilder();
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
        text.append(file.endsWith("_SUCCESS") ? "" : Files.readString(file));
      }
    }
    return text.toString();
  }
}
