package io.ladle.sandbox.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A job whose targets are directories, which count as complete while they have a mark. */
abstract class ImportJob implements Job {
  final Trial trial;
  final Source source;

  private final Optional<HiveTarget> hive;
  private List<String> seen = List.of();
  private List<Row> settled = List.of();

  ImportJob(Trial trial) throws SQLException {
    this.trial = trial;
    source = trial.source;
    hive = trial.setup.job().has("HIVE") ? Optional.of(new HiveTarget(trial)) : Optional.empty();
  }

  /** Compares the rows of the targets with what the round under way should make of them. */
  abstract Tally tally(List<Row> copy);

  List<String> importing(String target, String... flags) {
    List<String> words =
        new ArrayList<>(List.of("import", "--table", source.table, "-m", "2", "-z"));
    words.addAll(
        hive.map(table -> table.flags(target))
            .orElse(List.of("--target-dir", trial.folder.path("out/" + target))));
    words.addAll(List.of(flags));
    return words;
  }

  @Override
  public void look() throws IOException {
    List<String> now = trial.folder.fingerprint();
    if (!now.equals(seen)) {
      seen = now;
      Folder.View view = trial.folder.read();
      if (view.isMarked() && !view.rows().equals(settled)) {
        tally(view.rows()).mustBeClean("a target with _SUCCESS");
      }
    }
  }

  @Override
  public void finished(Round round, Result result) throws Exception {
    Folder.View view = trial.folder.read();
    assertThat(view.isMarked()).as("_SUCCESS after the round " + round).isTrue();
    tally(view.rows()).mustBeClean("the target, after the round " + round + ",");
    if (hive.isPresent()) {
      Tally.of(Set.copyOf(view.rows()), hive.get().rows())
          .mustBeClean("the Hive table, after the round " + round + ",");
    }
    settled = view.rows();
  }

  @Override
  public void close() throws SQLException {
    if (hive.isPresent()) {
      hive.get().close();
    }
  }
}
