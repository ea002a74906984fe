package io.ladle.sandbox.faults;

import java.sql.SQLException;
import java.util.List;

/** A whole table, into a new directory or in place of an old copy. */
final class CopyJob extends ImportJob {
  CopyJob(Trial trial) throws SQLException {
    super(trial);
  }

  @Override
  public List<String> command(Round round) {
    return trial.setup.job() == JobKind.NEW
        ? importing("table")
        : importing("table", "--delete-target-dir");
  }

  /** A copy is the source at one moment, which is no earlier than the round's start. */
  @Override
  Tally tally(List<Row> copy) {
    return Tally.of(source.rowsAt(Math.max(trial.versionAtStart(), Row.newest(copy))), copy);
  }

  @Override
  public boolean needsClosing() {
    return false;
  }
}
