package io.ladle.sandbox.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A job whose targets are directories, which count as complete while they have a mark. */
abstract class ImportJob implements Job {
  final Trial trial;
  final Source source;

  private List<String> seen = List.of();
  private List<Row> settled = List.of();

  ImportJob(Trial trial) {
    this.trial = trial;
    source = trial.source;
  }

  /** Compares the rows of the targets with what the round under way should make of them. */
  abstract Tally tally(List<Row> copy);

  List<String> importing(String target, String... flags) {
    List<String> words =
        new ArrayList<>(List.of("import", "--table", source.table, "-m", "2", "-z"));
    words.addAll(List.of("--target-dir", trial.folder.path("out/" + target)));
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
    settled = view.rows();
  }
}
