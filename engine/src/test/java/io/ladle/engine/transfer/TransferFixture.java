package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.Report;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.ImportPlan.IfExists;
import io.ladle.engine.plan.Login;
import io.ladle.engine.state.StateStore;
import io.ladle.testkit.MySqlServer;
import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A fresh database and folder for each test, and short ways to move rows between them. */
abstract class TransferFixture {
  final Configuration configuration = new Configuration();
  @TempDir Path scratch;
  TestDatabase db;
  Path out;

  /** That of the latest run. */
  Progress progress;

  TestDatabase newDatabase() throws Exception {
    return MySqlServer.shared().newDatabase();
  }

  @BeforeEach
  void open() throws Exception {
    db = newDatabase();
    out = scratch.resolve("out");
    configuration.set(StateStore.DIRECTORY, scratch.resolve("state").toString());
  }

  @AfterEach
  void close() throws Exception {
    db.close();
  }

  Login.Builder login() {
    return Login.builder(db.url()).properties(Map.of("user", db.user(), "password", db.password()));
  }

  ImportPlan.Builder importing() {
    return ImportPlan.builder(login().build()).target(out.toString()).ifExists(IfExists.REPLACE);
  }

  ImportPlan.Builder importing(String table) {
    return importing().table(table);
  }

  ExportPlan.Builder exporting(String table) {
    return ExportPlan.builder(login().build()).source(out.toString()).table(table);
  }

  /** Returns the plan that exports a file with this content. */
  ExportPlan.Builder exporting(String table, String content) throws IOException {
    Files.writeString(Files.createDirectories(out).resolve("part-m-00000"), content);
    return exporting(table);
  }

  Engine engine() {
    progress = new Progress(line -> {});
    return new Engine(configuration, progress);
  }

  Report run(ImportPlan.Builder plan) {
    return engine().run(List.of(plan.build())).get(0);
  }

  Report run(ExportPlan.Builder plan) {
    return engine().run(plan.build());
  }

  LadleException refusal(ImportPlan.Builder plan) {
    return failureOf(() -> run(plan));
  }

  LadleException refusal(ExportPlan.Builder plan) {
    return failureOf(() -> run(plan));
  }

  static LadleException failureOf(Runnable work) {
    return assertThrows(LadleException.class, work::run);
  }

  static List<String> entries(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
    }
  }

  /** Returns the content of the output's data files, in order. */
  String text() throws IOException {
    StringBuilder text = new StringBuilder();
    for (String name : entries(out)) {
      if (name.startsWith("part-")) {
        text.append(Files.readString(out.resolve(name)));
      }
    }
    return text.toString();
  }

  /** Inserts rows into a MySQL table; {@code select} is a list of expressions over n = 1..count. */
  void fill(String table, int count, String select) throws SQLException {
    db.execute(
        """
        SET cte_max_recursion_depth = %2$d;
        INSERT INTO %1$s WITH RECURSIVE s(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM s WHERE n < %2$d)
        SELECT %3$s FROM s
        """
            .formatted(table, count, select));
  }

  /** Checks that the output is the numbers from 1 to {@code count}, in any order. */
  void assertEveryIdOnce(int count) throws IOException {
    int[] ids = text().lines().mapToInt(Integer::parseInt).sorted().toArray();
    assertThat(ids.length).isEqualTo(count);
    assertThat(ids).isEqualTo(IntStream.rangeClosed(1, count).toArray());
  }

  void allowLoadData(boolean allowed) throws SQLException {
    db.execute("SET GLOBAL local_infile = " + allowed);
  }

  List<String> notesOf(ImportPlan.Builder plan) {
    run(plan);
    return progress.notes();
  }

  List<String> notesOf(ExportPlan.Builder plan) {
    run(plan);
    return progress.notes();
  }
}
