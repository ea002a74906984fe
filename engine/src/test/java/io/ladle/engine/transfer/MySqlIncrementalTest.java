package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.ladle.engine.Background;
import io.ladle.engine.Digest;
import io.ladle.engine.Progress;
import io.ladle.engine.Remedy;
import io.ladle.engine.plan.HiveName;
import io.ladle.engine.plan.HivePlan;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.ImportPlan.IfExists;
import io.ladle.engine.plan.Increment;
import io.ladle.engine.plan.Increment.Keeper;
import io.ladle.engine.plan.Increment.Mode;
import io.ladle.engine.state.Bound;
import io.ladle.engine.state.Check;
import io.ladle.engine.state.StateFile;
import io.ladle.engine.state.StateStore;
import io.ladle.engine.state.TakenRows;
import io.ladle.engine.state.Watermark;
import io.ladle.testkit.TestDatabase;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MySqlIncrementalTest extends IncrementalContract {
  @Test
  void aRowInFlightIsNotHiddenByOneThatLeavesItsValue() throws Exception {
    insert(db, 1, "2020-01-01");
    insert(db, 3, "2020-01-02");
    insert(db, 4, "2020-01-03");
    TestDatabase slow = transaction();
    insert(slow, 2, "2020-01-02");
    slow.execute("UPDATE t SET ts = '2020-01-09' WHERE id = 3");
    run(loading(kept(Mode.LAST_MODIFIED, "ts")));
    slow.connection().commit();
    run(loading(kept(Mode.LAST_MODIFIED, "ts")));
    assertThat(ids(out)).containsExactly("1", "2", "3", "3", "4");
  }

  @Test
  void aChangeInFlightWithinTheSameTickIsWaitedFor() throws Exception {
    ImportPlan.Builder plan = loading(kept(Mode.LAST_MODIFIED, "ts")).columns(List.of("id", "s"));
    insert(db, 1, "2020-01-01");
    insert(db, 2, "2020-01-02");
    TestDatabase slow = transaction();
    slow.execute("UPDATE t SET s = 'b' WHERE id = 1");
    run(plan);
    slow.connection().commit();
    run(plan);
    assertThat(ids(out)).containsExactly("1,a", "1,b", "2,a");
  }

  @Test
  void aQuerysLastRowIsNotTakenAgainWhenItsValuesChange() throws Exception {
    IntFunction<ImportPlan.Builder> action =
        number ->
            importing()
                .query("SELECT id, UUID() AS u FROM t")
                .ifExists(IfExists.APPEND)
                .increment(kept(Mode.APPEND, "id"))
                .runId(Optional.of("action " + number));
    insert(db, 1, null);
    assertThat(Stream.of(1, 2, 1).map(number -> run(action.apply(number)).rows()))
        .containsExactly(1L, 0L, 1L);
    assertThat(text()).hasLineCount(1);
  }

  @Test
  void anAppendThatEndsInTheFutureSaysSo() throws Exception {
    insert(db, 1, "2099-01-01");
    assertThat(notesOf(loading(kept(Mode.APPEND, "ts"))))
        .singleElement()
        .asString()
        .contains("in the future");
  }

  @Test
  void aWindowNeverOverwritesAnEarlierOne() throws Exception {
    Check id =
        new Check() {
          @Override
          public String name() {
            return "id";
          }

          @Override
          public String zone() {
            return "";
          }

          @Override
          public Optional<String> spelled(String typed) {
            return Optional.of(typed);
          }

          @Override
          public TakenRows rowsAt(String value) {
            return new TakenRows();
          }

          @Override
          public boolean countsRows() {
            return false;
          }
        };
    Function<String, Watermark> opening =
        day -> {
          HiveName partition = HiveName.of(Optional.empty(), "h", Map.of("day", Optional.of(day)));
          ImportPlan plan =
              loading(kept(Mode.APPEND, "id"))
                  .hive(HivePlan.builder(partition).overwrites(true).build())
                  .build();
          return assertDoesNotThrow(
              () -> new Watermark(plan, id, configuration, new Progress(line -> {})));
        };
    try (Watermark first = opening.apply("monday")) {
      first.window().to = Bound.of(Optional.of("1"), Optional.empty());
      first.window().rows = 1;
      first.settle(true);
    }
    assertThatThrownBy(() -> opening.apply("monday"))
        .hasMessageContaining("would lose the earlier window");
    opening.apply("tuesday").close();
  }

  @Test
  void aStatementThatWaitsForALockIsWaitedFor() throws Exception {
    insert(db, 1, "2020-01-01");
    insert(db, 2, "2020-01-03");
    TestDatabase holder = transaction();
    holder.execute("SELECT * FROM t WHERE id = 1 FOR UPDATE");
    TestDatabase blocked = transaction();
    Background<Boolean> updating =
        new Background<>(
            () -> {
              blocked.execute("UPDATE t SET s = 'b', ts = '2020-01-02' WHERE id = 1");
              blocked.connection().commit();
              return true;
            });
    await(
        () ->
            !db.rows("SELECT 1 FROM information_schema.processlist WHERE info LIKE 'UPDATE t %'")
                .isEmpty());
    ImportPlan.Builder plan = loading(kept(Mode.LAST_MODIFIED, "ts")).columns(List.of("id", "s"));
    run(plan);
    holder.connection().commit();
    updating.get();
    run(plan);
    assertThat(ids(out)).containsExactly("1,b", "2,a");
  }

  @Test
  void tooManyRowsOnTheBoundaryAreLoud() throws Exception {
    int rows = TakenRows.MOST_REMEMBERED + 1;
    fillRows("t", rows, "n, 'a', '2020-01-01'");
    ImportPlan.Builder plan = loading(kept(Mode.APPEND, "ts"));
    run(plan);
    assertThat(run(plan).rows()).isZero();
    insert(db, 0, "2020-01-01");
    assertThat(refusal(plan))
        .hasMessageContainingAll(rows + 1 + " rows have ts", rows + " of them");
    assertEveryIdOnce(rows);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "s|a|neither a number",
        "id|1 OR 1=1|does not suit",
        "ts|yesterday|does not suit",
        "idd|1|no column idd"
      })
  void whatCannotBeComparedIsRefused(String column, String last, String message) {
    assertThat(refusal(loading(after(Mode.APPEND, column, Optional.of(last)))))
        .hasMessageContaining(message);
    assertThat(out).doesNotExist();
  }

  @Test
  void aWatermarkNeverServesAnotherLoadUnnoticed() throws Exception {
    insert(db, 1, "2020-01-01");
    Increment node =
        Increment.of(Mode.APPEND, "id", Optional.empty()).keptBy(Keeper.NODE, "app@load");
    run(loading(node).target(out + "/2020/01"));
    assertThat(run(loading(node).target(out + "/2020/02")).rows()).isZero();
    assertThat(refusal(loading(node).target(out + "/other")).remedy())
        .contains(Remedy.NAME_WATERMARK);
    assertThat(refusal(loading(node).target(out + "/2020/03").where("id > 0")).remedy())
        .contains(Remedy.NAME_WATERMARK);
    assertThat(refusal(loading(node.keptBy(Keeper.NODE, "moved@load")).target(out + "/2020/03")))
        .hasMessageContaining("app@load");
    assertThat(refusal(loading(kept(Mode.APPEND, "ts").keptBy(Keeper.NAMED, "app@load"))))
        .hasMessageContaining("check column id, and not ts");
  }

  @Test
  void aSecondRunIsLockedOut() throws Exception {
    insert(db, 1, "2020-01-01");
    try (StateFile first =
        new StateStore(configuration).lock(StateStore.Shelf.WATERMARKS, Digest.of("load"), "")) {
      assertThat(refusal(loading(kept(Mode.APPEND, "id")))).hasMessageContaining("Another process");
    }
    assertThat(run(loading(kept(Mode.APPEND, "id"))).rows()).isEqualTo(1);
  }
}
