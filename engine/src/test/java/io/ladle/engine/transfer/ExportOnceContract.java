package io.ladle.engine.transfer;

import static io.ladle.engine.transfer.ExportModeContract.lines;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.fs.Document;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.engine.state.StateFile;
import io.ladle.engine.state.StateStore;
import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An export is whole and happens once, whatever is retried. */
abstract class ExportOnceContract extends TransferFixture {
  /** Makes every row that goes into t have the text 'altered' in s. */
  abstract void alterInsertedText() throws SQLException;

  abstract void createProcedure() throws SQLException;

  /** Creates an account with the password x and these rights on t. */
  abstract void createAccount(String name, String rights) throws SQLException;

  static ExportPlan.Builder named(ExportPlan.Builder plan) {
    return plan.runId(Optional.of("nightly"));
  }

  Collection<Document> records() throws IOException {
    return new StateStore(configuration).list(StateStore.Shelf.RUNS).values();
  }

  /** Does what a user does with the name from a message. */
  void resolve(LadleException failure, String status) throws IOException {
    assertThat(failure.remedy()).contains(Remedy.RESOLVE_OUTCOME);
    StateStore store = new StateStore(configuration);
    for (String id : store.list(StateStore.Shelf.RUNS).keySet()) {
      try (StateFile file = store.lock(StateStore.Shelf.RUNS, id, "it")) {
        Document record = file.read();
        assertThat(record.get(StateStore.STATUS)).contains(StateStore.COMMITTING);
        assertThat(failure).hasMessageContaining(record.get(StateStore.NAME).orElseThrow());
        file.write(record.set(StateStore.STATUS, status));
      }
    }
  }

  int count() throws SQLException {
    return Integer.parseInt(db.rows("SELECT COUNT(*) FROM t").get(0));
  }

  @Test
  void aRetryWritesNothingUnlessTheInputHasChanged() throws Exception {
    db.execute("CREATE TABLE t (id INT)");
    run(named(exporting("t", "1\n2\n")));
    assertThat(run(named(exporting("t"))).rows()).isEqualTo(2);
    assertThat(progress.notes()).anyMatch(note -> note.contains("earlier attempt"));
    assertThat(count()).isEqualTo(2);
    assertThat(records().iterator().next().values().toString())
        .contains("name=nightly", db.url())
        .doesNotContain(db.password());

    Path other = Files.writeString(scratch.resolve("other"), "1\n");
    for (int attempt = 0; attempt < 2; attempt++) {
      run(named(exporting("t").source(other.toString())));
      run(named(exporting("t")));
      assertThat(count()).isEqualTo(3);
    }
    assertThat(run(named(exporting("t", "1\n2\n3\n"))).rows()).isEqualTo(3);
    assertThat(count()).isEqualTo(6);
  }

  @Test
  void aRunWithNoNameIsAlwaysNewAndLeavesNoRecord() throws Exception {
    db.execute("CREATE TABLE t (id INT)");
    run(exporting("t", "1\n"));
    run(exporting("t"));
    assertThat(count()).isEqualTo(2);
    assertThat(records()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"'', false", "PRIMARY KEY, false", "'', true"})
  void rowsThatWereDeletedAreExportedAgain(String index, boolean upserts) throws Exception {
    db.execute("CREATE TABLE t (id INT %s, f FLOAT(10), j JSON, s TEXT)".formatted(index));
    db.execute("INSERT INTO t (id) VALUES (0)");
    ExportPlan.Builder plan = named(exporting("t", lines(100, n -> n + ",1.1,[],it's")));
    plan.updateKey(upserts ? List.of("id") : List.of()).insertsUnmatched(upserts);
    run(plan);
    db.execute("DELETE FROM t WHERE id BETWEEN 1 AND 80");
    run(plan);
    assertThat(count()).isEqualTo(21);
    db.execute("DELETE FROM t WHERE id > 0");
    run(plan);
    assertThat(count()).isEqualTo(101);
  }

  @Test
  void rowsThatATriggerDisguisesAreNotTakenForDeleted() throws Exception {
    db.execute("CREATE TABLE t (id INT, s TEXT)");
    alterInsertedText();
    run(named(exporting("t", "1,a\n2,b\n")));
    run(named(exporting("t")));
    assertThat(count()).isEqualTo(2);
    db.execute("DELETE FROM t");
    run(named(exporting("t")));
    assertThat(count()).isEqualTo(2);
  }

  @Test
  void aProcedureIsNeverCalledAgain() throws Exception {
    db.execute("CREATE TABLE t (id INT)");
    createProcedure();
    exporting("t", "1\n");
    ExportPlan.Builder plan =
        named(ExportPlan.builder(login().build()).source(out.toString()).procedure("add_id"));
    run(plan);
    assertThat(count()).isEqualTo(1);
    db.execute("DELETE FROM t");
    assertThat(run(plan).rows()).isEqualTo(1);
    assertThat(count()).isZero();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anExportInSeveralCommitsResumesByItself(boolean hasName) throws Exception {
    db.execute("CREATE TABLE t (id INT, CONSTRAINT picky CHECK (id <> 75))");
    ExportPlan.Builder plan = exporting("t", lines(100, n -> "" + n)).commitInterval(30);
    for (int attempt = 0; attempt < 2; attempt++) {
      assertThat(refusal(hasName ? named(plan) : plan))
          .hasMessageContainingAll("first 60 records", "line 75 of");
    }
    db.execute("ALTER TABLE t DROP CONSTRAINT picky");
    assertThat(run(plan).rows()).isEqualTo(100);
    assertThat(db.rows("SELECT COUNT(*), COUNT(DISTINCT id) FROM t")).containsExactly("100|100");
    assertThat(records()).hasSize(hasName ? 1 : 0);
  }

  @Test
  void inputThatWasMendedAfterSomeCommitsDoesNotStartOverUnasked() throws Exception {
    db.execute("CREATE TABLE t (id INT NOT NULL)");
    refusal(exporting("t", "1\n2\nnull\n").commitInterval(2));
    assertThat(refusal(exporting("t", "1\n2\n3\n")).remedy()).contains(Remedy.RESUME);
    assertThat(count()).isEqualTo(2);
    db.execute("DELETE FROM t");
    run(exporting("t"));
    assertThat(count()).isEqualTo(3);
  }

  @Test
  void onlyANamedRunNeedsTheStateDirectory() throws Exception {
    db.execute("CREATE TABLE t (id INT)");
    Files.writeString(scratch.resolve("state"), "a file is in the way");
    assertThat(refusal(named(exporting("t", "1\n"))).remedy())
        .contains(Remedy.CHECK_STATE_DIRECTORY);
    assertThat(notesOf(exporting("t"))).anyMatch(note -> note.contains("state directory"));
    assertThat(count()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"inserter, false, false", "updater, true, false", "upserter, true, true"})
  void anAccountWithTheFewestRightsWritesAllOrNothingAndOnce(
      String account, boolean updates, boolean upserts) throws Exception {
    db.execute("CREATE TABLE t (id INT PRIMARY KEY, n INT CHECK (n >= 0))");
    if (updates) {
      db.execute("INSERT INTO t VALUES (1, 0), (20000, 0)");
    }
    createAccount(
        account,
        !updates ? "SELECT, INSERT" : upserts ? "SELECT, INSERT, UPDATE" : "SELECT, UPDATE");
    db = new TestDatabase(db.url(), account, "x", db.connection());
    // The first file is written before the second is read.
    ExportPlan.Builder plan = named(exporting("t", "1,5\n2,5\n"));
    plan.updateKey(updates ? List.of("id") : List.of()).insertsUnmatched(upserts);
    Files.writeString(out.resolve("part-m-00001"), "20000,-1\n");
    assertThat(refusal(plan)).hasMessageContainingAll("line 1 of", "part-m-00001");
    assertThat(db.rows("SELECT n FROM t")).isEqualTo(updates ? List.of("0", "0") : List.of());

    Files.writeString(out.resolve("part-m-00001"), "20000,5\n");
    run(plan);
    run(plan);
    assertThat(db.rows("SELECT n FROM t")).containsOnly("5").hasSize(updates == upserts ? 3 : 2);
  }

  @Test
  void aRateIsAnUpperLimit() throws Exception {
    db.execute("CREATE TABLE t (id INT)");
    ExportPlan.Builder plan = exporting("t", lines(50, n -> "" + n)).rowsPerSecond(100);
    long start = System.nanoTime();
    run(plan);
    assertThat(System.nanoTime() - start).isGreaterThan(400_000_000);
    assertThat(count()).isEqualTo(50);
  }
}
