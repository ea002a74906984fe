package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.Background;
import io.ladle.engine.Consistency;
import io.ladle.engine.Report;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Chunks, their snapshot and their redoing, on each database that can share a moment. */
abstract class ParallelReadContract extends LiveSourceFixture {
  static final int ROWS = 60_000;

  /** Rows so wide that a chunk does not fit in the socket's buffers. */
  private static final String PADDING = "REPEAT('x', 700)";

  @Test
  void anOutlierLeavesTheFilesBalanced() throws Exception {
    db.execute("CREATE TABLE t (k BIGINT PRIMARY KEY, id INT)");
    fillRows("t", 2 * ROWS, "CASE WHEN n = 1 THEN 1000000000000000 ELSE n END, n");
    assertBalanced(importing("t").columns(List.of("id")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "id > 0"})
  void oneLargeTenantIsCutByTheRestOfTheKey(String where) throws Exception {
    db.execute("CREATE TABLE t (tenant VARCHAR(9), id INT, x INT, PRIMARY KEY (tenant, id))");
    fillRows(
        "t", 2 * ROWS, "CASE WHEN n % 100 = 0 THEN CONCAT('t', n % 7) ELSE 'O''Big' END, n, 0");
    ImportPlan.Builder plan = importing("t");
    assertThat(run(where.isEmpty() ? plan : plan.where(where)).rows()).isEqualTo(2 * ROWS);
    assertBalancedFiles();
    assertThat(text().lines().distinct().count()).isEqualTo(2 * ROWS);
  }

  @Test
  void aSkewedColumnWithNoIndexIsSampled() throws Exception {
    db.execute("CREATE TABLE t (id INT, k DECIMAL(30))");
    fillRows("t", 2 * ROWS, "n, POWER(1.0004, n)");
    assertBalanced(importing("t").columns(List.of("id")).where("id > 0").splitBy("k"));
  }

  private void assertBalanced(ImportPlan.Builder plan) throws IOException {
    run(plan);
    assertBalancedFiles();
    assertEveryIdOnce(2 * ROWS);
  }

  private void assertBalancedFiles() throws IOException {
    LongSummaryStatistics sizes =
        entries(out).stream()
            .filter(name -> name.startsWith("part-"))
            .mapToLong(name -> out.resolve(name).toFile().length())
            .summaryStatistics();
    assertThat(sizes.getCount()).isEqualTo(4);
    assertThat(sizes.getMax()).isLessThan(sizes.getSum() / 2);
  }

  @Test
  void aFilterThatMatchesNothingIsASuccess() throws Exception {
    db.execute("CREATE TABLE t (id INT PRIMARY KEY, n INT)");
    fillRows("t", ROWS, "n, n");
    assertThat(run(importing("t").where("n + 1 < 0")).rows()).isZero();
    assertThat(entries(out)).containsExactly("_SUCCESS", "part-m-00000");
  }

  @ParameterizedTest
  @ValueSource(strings = {"table", "query", "view", "only SELECT", "two tables"})
  void allRowsShowOneMoment(String how) throws Exception {
    db.execute("CREATE TABLE t (id INT PRIMARY KEY, money INT); CREATE VIEW v AS SELECT * FROM t");
    db.execute("CREATE TABLE u (id INT PRIMARY KEY, money INT); INSERT INTO u VALUES (0, 0)");
    fillRows("t", ROWS, "n, 100");
    ImportPlan.Builder plan =
        switch (how) {
          case "query" ->
              importing()
                  .query("SELECT a.* FROM t a WHERE id < 9 OR id >= 9 AND $CONDITIONS")
                  .splitBy("id");
          case "view" -> importing("v").splitBy("id");
          case "only SELECT" -> importing("t").login(reader());
          default -> importing("t");
        };
    List<ImportPlan> plans = new ArrayList<>(List.of(plan.build()));
    if (how.equals("two tables")) {
      plans.add(importing("u").target(out + "-u").build());
    }
    String other =
        plans.size() == 2
            ? "u SET money = money + 1"
            : "t SET money = money + 1 WHERE id = " + ROWS;
    List<Report> reports;
    try (Writer writer =
        new Writer("UPDATE t SET money = money - 1 WHERE id = 1", "UPDATE " + other)) {
      reports = engine().run(plans);
    }
    String rows =
        text() + (plans.size() == 2 ? Files.readString(Path.of(out + "-u", "part-m-00000")) : "");
    assertThat(rows.lines().mapToLong(line -> Long.parseLong(line.split(",")[1])).sum())
        .isEqualTo(100L * ROWS);
    assertThat(reports.get(0).consistency()).contains(Consistency.SNAPSHOT);
    assertThat(reports.get(0).files())
        .isEqualTo(isPostgres() || how.matches("table|query") ? 4 : 1);
  }

  /** Commits its statements together, again and again. */
  final class Writer implements AutoCloseable {
    private final AtomicInteger commits = new AtomicInteger();
    private final Background<Boolean> writing;
    private volatile boolean closed;

    Writer(String... statements) throws Exception {
      TestDatabase session = transaction();
      writing =
          new Background<>(
              () -> {
                while (!closed) {
                  for (String sql : statements) {
                    session.execute(sql);
                  }
                  session.connection().commit();
                  commits.incrementAndGet();
                }
                return true;
              });
      await(() -> commits.get() > 0);
    }

    @Override
    public void close() throws IOException, SQLException {
      closed = true;
      writing.get();
    }
  }

  @Test
  void withNoSnapshotAnyAccountReadsInParallel() throws Exception {
    db.execute("CREATE TABLE t (id INT PRIMARY KEY)");
    fillRows("t", ROWS, "n");
    Report report = run(importing("t").login(reader()).sharesSnapshot(false));
    assertThat(report.files()).isEqualTo(4);
    assertThat(report.consistency()).contains(Consistency.NONE);
    assertEveryIdOnce(ROWS);
  }

  @ParameterizedTest
  @CsvSource({
    "true, 1, A connection was lost",
    "false, 1, A connection was lost",
    "true, 9, read started again"
  })
  void aKilledConnectionLosesAndRepeatsNothing(boolean snapshot, int killed, String note)
      throws Exception {
    db.execute("CREATE TABLE t (id INT PRIMARY KEY, pad TEXT)");
    fillRows("t", ROWS, "n, " + PADDING);
    Engine engine = engine();
    ImportPlan plan =
        importing()
            .query("SELECT * FROM t")
            .splitBy("id")
            .connections(2)
            .sharesSnapshot(snapshot)
            .rowsPerSecond(ROWS)
            .build();
    Background<List<Report>> importing = new Background<>(() -> engine.run(List.of(plan)));
    await(() -> progress.rows() > 1000);
    kill(killed);
    assertThat(importing.get().get(0).rows()).isEqualTo(ROWS);
    assertThat(progress.notes()).anyMatch(line -> line.contains(note));
    if (killed == 1) {
      assertThat(progress.notes()).noneMatch(line -> line.contains("started again"));
    }
    assertThat(
            text()
                .lines()
                .mapToInt(line -> Integer.parseInt(line.split(",")[0]))
                .sorted()
                .toArray())
        .isEqualTo(IntStream.rangeClosed(1, ROWS).toArray());
  }

  /** Kills some of Ladle's sessions, the readers first. */
  private void kill(int most) throws SQLException {
    if (isPostgres()) {
      db.execute("RESET ROLE");
      db.execute(
          "SELECT pg_terminate_backend(pid) FROM (SELECT pid FROM pg_stat_activity WHERE datname = current_database()"
              + " AND usename = '%s' ORDER BY query NOT LIKE 'COPY%%' LIMIT %d) s"
                  .formatted(db.user(), most));
      return;
    }
    for (String id :
        db.rows(
            "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND user = '%s' ORDER BY info IS NULL LIMIT %d"
                .formatted(db.user(), most))) {
      db.execute("KILL " + id);
    }
  }

  @Test
  void theRateHoldsForAllConnectionsTogether() throws Exception {
    db.execute("CREATE TABLE t (id INT PRIMARY KEY)");
    fillRows("t", ROWS, "n");
    long start = System.nanoTime();
    run(importing("t").rowsPerSecond(ROWS));
    assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(850));
    assertEveryIdOnce(ROWS);
  }
}
