package io.ladle.sandbox.hive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.cli.Command;
import io.ladle.cli.CommandFailure;
import io.ladle.cli.Surroundings;
import io.ladle.engine.Report;
import io.ladle.testkit.HiveServer;
import io.ladle.testkit.MySqlServer;
import io.ladle.testkit.TestDatabase;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A fresh database in MySQL and in Hive for each test, and command lines that run in this JVM. */
abstract class HiveFixture {
  static final boolean HIVE_3 = Boolean.getBoolean("ladle.hive3");

  record Result(int status, String out, String err, Report report) {}

  final Map<String, String> environment = new HashMap<>();
  @TempDir Path scratch;
  @AutoClose TestDatabase db;
  @AutoClose TestDatabase hive;
  String database;
  Path warehouse;

  @BeforeEach
  void open() throws Exception {
    db = MySqlServer.shared().newDatabase();
    hive = HiveServer.shared().newDatabase();
    database = StringUtils.substringAfterLast(hive.url(), "/");
    warehouse = HiveServer.shared().warehouse().resolve(database + ".db");
    environment.put("LADLE_HIVE_URL", hive.url());
    environment.put("LADLE_STATE_DIR", scratch.resolve("state").toString());
  }

  /** {@code line} is split at its spaces; each further word stays whole. */
  Result run(String line, Object... more) {
    List<String> words = new ArrayList<>(List.of(line.split(" ")));
    Stream.of(more).map(Object::toString).forEach(words::add);
    words.addAll(
        List.of(
            "--connect",
            db.url(),
            "--username",
            db.user(),
            "--password",
            db.password(),
            "--verbose"));
    if (line.startsWith("import") && !words.contains("--target-dir")) {
      words.addAll(List.of("--warehouse-dir", scratch.resolve("home").toString()));
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Surroundings shell =
        Surroundings.shell(
            environment, new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
    try (Command command = new Command(new Configuration(), shell, false)) {
      Report report = command.run(words).orElse(null);
      return new Result(0, out.toString(UTF_8), err.toString(UTF_8), report);
    } catch (CommandFailure failure) {
      return new Result(failure.exitStatus(), out.toString(UTF_8), err.toString(UTF_8), null);
    }
  }

  Result succeed(String line, Object... more) {
    Result result = run(line, more);
    assertThat(result.status()).as(result.err()).isZero();
    return result;
  }

  /** Returns the message of a command that must end with this status. */
  String refusal(int status, String line, Object... more) {
    Result result = run(line, more);
    assertThat(result.status()).as(result.err()).isEqualTo(status);
    return result.err().substring(result.err().lastIndexOf("ladle: "));
  }

  void createPeople() throws SQLException {
    db.execute(
        "CREATE TABLE people (id INT PRIMARY KEY, name VARCHAR(30)); INSERT INTO people VALUES (1, 'ann'), (2, NULL); CREATE TABLE twin LIKE people");
  }

  /** Returns a query's rows in order, with binary values in hexadecimal. */
  static List<String> sorted(TestDatabase from, String query) throws SQLException {
    try (Statement statement = from.connection().createStatement();
        ResultSet result = statement.executeQuery(query)) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          boolean binary = result.getMetaData().getColumnTypeName(i).matches("(?i).*(binary|blob)");
          Object value = binary ? result.getObject(i) : result.getString(i);
          row.add(
              value == null
                  ? "<null>"
                  : value instanceof byte[] bytes
                      ? HexFormat.of().formatHex(bytes)
                      : value.toString());
        }
        rows.add(row.toString());
      }
      Collections.sort(rows);
      return rows;
    }
  }

  List<String> inHive(String table) throws SQLException {
    return sorted(hive, "SELECT * FROM " + table);
  }

  List<String> inDatabase(String table) throws SQLException {
    return sorted(db, "SELECT * FROM " + table);
  }

  /** Returns "name type" for each of a Hive table's columns and partition keys. */
  List<String> columns(String table) throws SQLException {
    return hive.rows("DESCRIBE " + table).stream()
        .takeWhile(row -> !row.startsWith("|"))
        .map(row -> row.split("\\|"))
        .map(cells -> cells[0] + " " + cells[1])
        .toList();
  }

  @AfterEach
  void nothingIsLeftStaged() throws IOException {
    for (Path root : List.of(scratch, warehouse)) {
      try (Stream<Path> all = Files.exists(root) ? Files.walk(root) : Stream.empty()) {
        assertThat(all.map(Path::toString))
            .noneMatch(path -> path.contains("_ladle-") || path.contains("ladle-empty"));
      }
    }
  }
}
