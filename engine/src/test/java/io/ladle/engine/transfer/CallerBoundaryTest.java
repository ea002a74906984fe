package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.ImportPlan.IfExists;
import io.ladle.engine.plan.Increment;
import io.ladle.engine.plan.Increment.Mode;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** With only a last value to go by, a run finds which rows on the boundary are new, or says so. */
class CallerBoundaryTest extends TransferFixture {
  private static final String DAY = "2020-01-01";

  private Mode mode = Mode.APPEND;

  @BeforeEach
  void createSource() throws SQLException {
    db.execute("CREATE TABLE t (id INT PRIMARY KEY, shop INT, day DATE)");
  }

  private void insert(int id, int shop) throws SQLException {
    db.execute("INSERT INTO t VALUES (%d, %d, '%s')".formatted(id, shop, DAY));
  }

  private ImportPlan.Builder table(String where) {
    return importing("t").columns(List.of("id")).where(where);
  }

  private ImportPlan.Builder into(ImportPlan.Builder plan, String folder, String last) {
    return plan.target(scratch.resolve(folder).toString())
        .ifExists(IfExists.APPEND)
        .increment(Increment.of(mode, "day", Optional.ofNullable(last)));
  }

  /** Returns the ids that the folder then has. */
  private String load(ImportPlan.Builder plan, String folder, String last) throws IOException {
    assertThat(run(into(plan, folder, last)).lastValue()).contains(DAY);
    out = scratch.resolve(folder);
    return text()
        .lines()
        .map(row -> row.replaceFirst(",.*", ""))
        .sorted()
        .collect(Collectors.joining(" "));
  }

  private void assertInDoubt(ImportPlan.Builder plan, String folder, String... words) {
    LadleException doubt = refusal(into(plan, folder, DAY));
    assertThat(doubt).hasMessageContainingAll(words);
    assertThat(doubt.remedy()).contains(Remedy.NAME_WATERMARK);
  }

  @ParameterizedTest
  @CsvSource({"APPEND, true", "APPEND, false", "LAST_MODIFIED, true", "LAST_MODIFIED, false"})
  void aFilterMayHaveTheRunsDateInIt(Mode mode, boolean inQuery) throws Exception {
    this.mode = mode;
    for (int id = 1; id <= 3; id++) {
      insert(id, 1);
      String filter = "day < '2020-02-0" + id + "'";
      ImportPlan.Builder plan =
          inQuery ? importing().query("SELECT id, day FROM t WHERE " + filter) : table(filter);
      assertThat(load(plan, "days/" + id, id == 1 ? null : DAY)).isEqualTo("" + id);
    }
  }

  @Test
  void aQueryMayHaveTheRunsDateAmongItsColumns() throws Exception {
    insert(1, 1);
    load(importing().query("SELECT id, day, 20200201 AS loaded FROM t"), "all", null);
    assertThat(load(importing().query("SELECT id, day, 20200202 AS loaded FROM t"), "all", DAY))
        .isEqualTo("1");
  }

  @ParameterizedTest
  @EnumSource
  void twoCallersDirectoriesMayDifferOnlyInDigits(Mode mode) throws Exception {
    this.mode = mode;
    insert(1, 1);
    load(table("id > 0"), "copy1", null);
    insert(2, 1);
    load(table("id > 0"), "copy2", null);
    assertThat(load(table("id > 0"), "copy1", DAY)).isEqualTo("1 2");
    insert(3, 1);
    assertThat(load(table("id > 0"), "copy2", DAY)).isEqualTo("1 2 3");
    assertThat(load(table("id > 0"), "copy1", DAY)).isEqualTo("1 2 3");
  }

  @Test
  void twoCallersMayEachHaveADirectoryADay() throws Exception {
    insert(1, 1);
    load(table("id > 0"), "copy1/0201", null);
    insert(2, 1);
    load(table("id > 0"), "copy2/0201", null);
    assertThat(load(table("id > 0"), "copy1/0202", DAY)).isEqualTo("2");
    assertThat(load(table("id > 0"), "copy2/0202", DAY)).isEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aScriptMayLoopOverShopsAndDays(Mode mode) throws Exception {
    this.mode = mode;
    for (int day = 1; day <= 3; day++) {
      for (int shop = 1; shop <= 2; shop++) {
        insert(10 * shop + day, shop);
        String filter = "shop = %d AND day < '2020-02-0%d'".formatted(shop, day);
        assertThat(load(table(filter), "shop" + shop + "/" + day, day == 1 ? null : DAY))
            .isEqualTo("" + shop + day);
      }
    }
  }

  @Test
  void twoCallersThatCannotBeToldApartAreRefusedOnlyIfTheirRowsDiffer() throws Exception {
    insert(1, 1);
    load(table("id > 0"), "run1", null);
    load(table("id > 0"), "run2", null);
    insert(2, 1);
    assertThat(load(table("id > 0"), "run3", DAY)).isEqualTo("2");
    assertInDoubt(table("id > 0"), "run4", "2 rows have day = " + DAY, "run2", "run3");
    assertThat(scratch.resolve("run4")).doesNotExist();
  }

  @Test
  void aDirectoryThatComesBackMayBeASecondCallers() throws Exception {
    insert(1, 1);
    load(table("id > 0"), "side1", null);
    insert(2, 1);
    assertThat(load(table("id > 0"), "side2", DAY)).isEqualTo("2");
    assertInDoubt(table("id > 0"), "side1", "side1", "side2");
  }

  @Test
  void aTrialInAnotherPlaceDoesNotTakeALoadsRowsUnnoticed() throws Exception {
    insert(1, 1);
    load(table("id > 0"), "raw/01", null);
    insert(2, 1);
    assertThat(load(table("id > 0"), "test/01", DAY)).isEqualTo("2");
    assertInDoubt(table("id > 0"), "raw/02", "raw/01", "test/01");
  }

  @Test
  void aFilterForOtherRowsMayBeAnotherLoadsWithAValueOfSqoops() throws Exception {
    insert(1, 1);
    insert(2, 2);
    load(table("shop = 1"), "shop1", null);
    assertInDoubt(table("shop = 2"), "shop2", "from outside", "shop1");
    assertThat(load(table("shop = 3"), "shop3", DAY)).isEmpty();
    assertThat(load(table("shop IN (2)"), "unrelated", DAY)).isEmpty();
  }

  @Test
  void aMergeInDoubtTakesEveryRowOnTheBoundary() throws Exception {
    mode = Mode.LAST_MODIFIED;
    insert(1, 1);
    load(table("id > 0"), "run1", null);
    insert(2, 1);
    load(table("id > 0"), "run2", null);
    assertThat(load(table("id > 0").mergeKey(List.of("id")), "run3", DAY)).isEqualTo("1 2");
  }
}
