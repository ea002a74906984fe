package io.ladle.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.state.StateFile;
import io.ladle.engine.state.StateStore;
import io.ladle.engine.state.StateStore.Shelf;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StateToolTest extends CommandFixture {
  private String state(Object... words) {
    Shell.Result result = shell.run(ArrayUtils.addAll(new Object[] {"state"}, words));
    assertThat(result.status()).as(result.err()).isZero();
    return result.out();
  }

  private List<String> watermarked() {
    return List.of(
        "--table",
        "people",
        "--target-dir",
        out.toString(),
        "--incremental",
        "append",
        "--check-column",
        "id",
        "--watermark",
        "w");
  }

  private String load(Object... flags) {
    return succeed("import", watermarked(), List.of(flags)).out();
  }

  private Shell.Result export(String table) {
    return run("export", "--table", table, "--export-dir", out, "--run-id", "night");
  }

  /** Leaves the runs' records as a process does that dies while it commits. */
  private void forgetOutcomes() throws IOException {
    Configuration configuration = new Configuration();
    configuration.set(StateStore.DIRECTORY, shell.environment.get("LADLE_STATE_DIR"));
    StateStore store = new StateStore(configuration);
    for (String id : store.list(Shelf.RUNS).keySet()) {
      try (StateFile file = store.lock(Shelf.RUNS, id, "a run")) {
        file.write(file.read().set(StateStore.STATUS, StateStore.COMMITTING));
      }
    }
  }

  @Test
  void aWatermarkIsShownWithItsWindowsAndReset() {
    load("--run-id", "monday");
    assertThat(state("show")).isEqualTo("watermark w: last value 2\n");
    assertThat(state("show", "w"))
        .contains("watermark w, id ", "  last-value = 2\n", "window monday, id ");

    assertThat(state("reset", "w", "--last-value", "1")).isEqualTo("watermark w: last value 1\n");
    assertThat(load()).contains("Retrieved 1 records.");
    assertThat(state("reset", "w")).isEqualTo("watermark w: at the beginning\n");
    assertThat(load()).contains("Retrieved 2 records.");
  }

  @Test
  void aResetToAValueStillNeedsTheBaseOfAMerge() throws Exception {
    load("--merge-key", "id");
    Files.move(out, scratch.resolve("gone"));
    state("reset", "w", "--last-value", "1");

    assertThat(run("import", watermarked(), "--merge-key", "id").err())
        .contains("Put the old data back");
    assertThat(out).doesNotExist();
  }

  @Test
  void anUnknownOutcomeBlocksItsRunUntilItIsResolved() throws Exception {
    db.execute("CREATE TABLE a (id INT, name TEXT); CREATE TABLE b LIKE a");
    imported();
    export("a");
    export("b");
    forgetOutcomes();

    assertThat(export("a").status()).isEqualTo(5);
    List<String> lines = state("show").lines().toList();
    assertThat(lines).hasSize(2).allMatch(line -> line.startsWith("unresolved night: id "));
    assertThat(shell.run("state", "resolve", "night", "--committed").err())
        .contains("Give the id of one");

    String idOfA =
        StringUtils.substringBetween(
            lines.stream().filter(line -> line.contains("table a")).findFirst().orElseThrow(),
            "id ",
            ",");
    state("resolve", idOfA, "--committed");
    state("resolve", "night", "--not-committed");
    assertThat(shell.run("state", "resolve", "night", "--committed").err())
        .contains("has no unknown outcome");

    assertThat(export("a").status()).isZero();
    assertThat(export("b").status()).isZero();
    assertThat(db.rows("SELECT id FROM a")).hasSize(2);
    assertThat(db.rows("SELECT id FROM b")).as("said not to be there, so written again").hasSize(4);

    state("reset", "night");
    export("a");
    assertThat(db.rows("SELECT id FROM a")).hasSize(4);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          reset                                 | takes show [NAME], reset NAME or resolve NAME
          remove w                              | takes show [NAME], reset NAME or resolve NAME
          reset w --last-value 1                | There is no watermark or run w
          show w --last-value 1                 | --last-value goes with state reset
          resolve w                             | either --committed or --not-committed
          resolve w --committed --not-committed | either --committed or --not-committed
          """)
  void refusesABadCommandLine(String line, String message) {
    Shell.Result result = shell.run("state", List.of(line.split(" ")));
    assertThat(result.err()).contains(message);
    assertThat(result.status()).isEqualTo(2);
  }
}
