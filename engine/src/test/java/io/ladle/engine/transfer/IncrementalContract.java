package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.Report;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.ImportPlan.IfExists;
import io.ladle.engine.plan.Increment;
import io.ladle.engine.plan.Increment.Keeper;
import io.ladle.engine.plan.Increment.Mode;
import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each row of a changing source is taken once, however the runs and the writers fall. */
abstract class IncrementalContract extends LiveSourceFixture {
  private static final String TEN = "2020-01-01 10:00:00";

  @BeforeEach
  void createSource() throws SQLException {
    db.execute(
        "CREATE TABLE t (id INT PRIMARY KEY, s VARCHAR(9), ts %s)"
            .formatted(isPostgres() ? "timestamp(0)" : "DATETIME"));
  }

  void insert(TestDatabase session, int id, String time) throws SQLException {
    session.execute(
        "INSERT INTO t VALUES (%d, 'a', %s)"
            .formatted(id, time == null ? "NULL" : "'" + time + "'"));
  }

  ImportPlan.Builder loading(Increment increment) {
    return importing("t").columns(List.of("id")).ifExists(IfExists.APPEND).increment(increment);
  }

  static Increment after(Mode mode, String column, Optional<String> last) {
    return Increment.of(mode, column, last);
  }

  static Increment kept(Mode mode, String column) {
    return Increment.of(mode, column, Optional.empty()).keptBy(Keeper.NAMED, "load");
  }

  List<String> ids(Path folder) throws IOException {
    Path usual = out;
    out = folder;
    List<String> ids = text().lines().sorted().toList();
    out = usual;
    return ids;
  }

  @Test
  void eachRunGoesOnFromTheValueThatTheLastOneGave() throws Exception {
    Optional<String> last = run(loading(after(Mode.APPEND, "ID", Optional.empty()))).lastValue();
    assertThat(last).isEmpty();
    assertThat(entries(out)).contains("_SUCCESS");
    for (int id = 1; id <= 3; id++) {
      insert(db, id, TEN);
      last = run(loading(after(Mode.APPEND, "id", last))).lastValue();
      assertThat(last).contains("" + id);
    }
    Report empty = run(loading(after(Mode.APPEND, "id", last)).target(out + "-empty"));
    assertThat(empty.lastValue()).contains("3");
    assertThat(Path.of(out + "-empty", "_SUCCESS")).exists();
    assertEveryIdOnce(3);
  }

  @ParameterizedTest
  @CsvSource({"APPEND, true", "APPEND, false", "LAST_MODIFIED, true", "LAST_MODIFIED, false"})
  void aRowOnTheBoundaryIsNeitherSkippedNorRepeated(Mode mode, boolean byCaller) throws Exception {
    Optional<String> last = Optional.of("'2019-12-31'");
    int id = 9;
    for (String time : List.of(TEN, TEN, TEN, "2020-01-01 10:00:01", "2020-01-01 10:00:01")) {
      insert(db, id--, time);
      if (id == 5) {
        insert(db, 1, TEN);
      }
      last = run(loading(byCaller ? after(mode, "ts", last) : kept(mode, "ts"))).lastValue();
      assertThat(last).contains(time);
    }
    assertThat(run(loading(byCaller ? after(mode, "ts", last) : kept(mode, "ts"))).rows()).isZero();
    assertThat(ids(out)).containsExactly("1", "5", "6", "7", "8", "9");
  }

  @Test
  void aCallersBoundaryIsKnownInAnyDirectory() throws Exception {
    Optional<String> last = Optional.empty();
    List<String> months = List.of("may", "june", "july");
    for (String month : months) {
      insert(db, months.indexOf(month), TEN);
      last =
          run(loading(after(Mode.LAST_MODIFIED, "ts", last)).target(out + "/" + month)).lastValue();
    }
    assertThat(months.stream().map(out::resolve).map(this::idsOf)).containsExactly("0", "1", "2");
  }

  @Test
  void aValueFromOutsideMeansWhatItDoesInSqoop() throws Exception {
    insert(db, 1, "2020-01-01 09:59:59");
    insert(db, 2, TEN);
    insert(db, 3, "2020-01-01 10:00:01");
    run(loading(after(Mode.APPEND, "ts", Optional.of(TEN + ".0"))));
    assertThat(ids(out)).containsExactly("3");
    run(loading(after(Mode.LAST_MODIFIED, "ts", Optional.of(TEN))).target(out + "-changed"));
    assertThat(ids(Path.of(out + "-changed"))).containsExactly("2", "3");
  }

  @ParameterizedTest
  @CsvSource({"APPEND, id", "LAST_MODIFIED, ts"})
  void aTransactionThatCommitsLateIsTakenLater(Mode mode, String column) throws Exception {
    ImportPlan.Builder plan = loading(kept(mode, column)).login(reader());
    insert(db, 1, "2020-01-01");
    TestDatabase slow = transaction();
    insert(slow, 2, "2020-01-02");
    insert(db, 3, "2020-01-03");
    assertThat(notesOf(plan)).anyMatch(note -> note.contains("left for a run after"));
    // There is never a moment with no writer, and still the load gets on.
    TestDatabase slower = transaction();
    insert(slower, 4, "2020-01-04");
    slow.connection().commit();
    insert(db, 5, "2020-01-05");
    run(plan);
    assertEveryIdOnce(3);
    slower.connection().commit();
    run(plan);
    assertEveryIdOnce(5);
  }

  @Test
  void aRowFromTheFutureDoesNotCarryTheWatermarkAway() throws Exception {
    insert(db, 1, TEN);
    insert(db, 9, "2099-01-01");
    assertThat(run(loading(kept(Mode.LAST_MODIFIED, "ts"))).lastValue()).contains(TEN);
    insert(db, 2, "2021-01-01");
    run(loading(kept(Mode.LAST_MODIFIED, "ts")));
    assertEveryIdOnce(2);
  }

  @Test
  void aRowThatChangesAgainWithinOneTickIsTakenAgain() throws Exception {
    ImportPlan.Builder plan = loading(kept(Mode.LAST_MODIFIED, "ts")).columns(List.of("id", "s"));
    insert(db, 1, TEN);
    run(plan);
    db.execute("UPDATE t SET s = 'b'");
    run(plan);
    assertThat(ids(out)).containsExactly("1,a", "1,b");
  }

  @Test
  void onlyTheFirstWindowHasTheNullsAndLaterOnesSaySo() throws Exception {
    insert(db, 1, null);
    insert(db, 2, TEN);
    assertThat(notesOf(loading(kept(Mode.APPEND, "ts")))).isEmpty();
    assertThat(notesOf(loading(kept(Mode.APPEND, "ts"))))
        .singleElement()
        .asString()
        .contains("1 rows have NULL");
    assertEveryIdOnce(2);
  }

  @ParameterizedTest
  @CsvSource({"id, true", "ts, true", "ts, false"})
  void aRerunGivesItsOwnWindowAndLeavesLaterOnesAlone(String column, boolean deleted)
      throws Exception {
    Function<Integer, ImportPlan.Builder> action =
        hour ->
            loading(kept(Mode.APPEND, column))
                .target(out + "/" + hour)
                .runId(Optional.of("action " + hour));
    for (int hour = 1; hour <= 3; hour++) {
      // Each window shares a value with the next.
      insert(db, 2 * hour - 1, "2020-01-0" + hour);
      insert(db, 2 * hour, "2020-01-0" + (hour + 1));
      run(action.apply(hour));
    }
    insert(db, 7, "2020-01-09");
    if (deleted) {
      org.apache.hadoop.fs.FileUtil.fullyDelete(out.resolve("2").toFile());
    }
    assertThat(run(action.apply(2)).lastValue())
        .contains(column.equals("id") ? "4" : "2020-01-03 00:00:00");
    run(action.apply(4));
    assertThat(Stream.of("1", "2", "3", "4").map(out::resolve).map(this::idsOf))
        .containsExactly("1 2", "3 4", "5 6", "7");
  }

  private String idsOf(Path folder) {
    try {
      return String.join(" ", ids(folder));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void aRunThatFailsLeavesTheWatermark() throws Exception {
    Increment fromOne =
        Increment.of(Mode.APPEND, "id", Optional.of("1")).keptBy(Keeper.NAMED, "load");
    insert(db, 1, TEN);
    insert(db, 2, TEN);
    Files.createDirectories(out);
    assertThat(refusal(loading(fromOne).ifExists(IfExists.FAIL)))
        .hasMessageContaining("already exists");
    run(loading(fromOne));
    insert(db, 3, TEN);
    run(loading(fromOne));
    assertThat(ids(out)).containsExactly("2", "3");
  }

  @Test
  void aLargeWindowIsReadInParallel() throws Exception {
    fillRows("t", 120_000, "n, 'a', '" + TEN + "'");
    Report report = run(loading(after(Mode.APPEND, "id", Optional.of("0"))));
    assertThat(report.files()).isEqualTo(4);
    assertThat(report.lastValue()).contains("120000");
    assertEveryIdOnce(120_000);
  }
}
