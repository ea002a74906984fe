package io.ladle.sandbox.faults;

import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** One range of keys after another, into one directory. */
final class AppendJob extends ImportJob {
  private final Batches batches = new Batches();
  private final Map<Round, String> ranges = new HashMap<>();
  private int taken;

  AppendJob(Trial trial) throws SQLException {
    super(trial);
  }

  @Override
  public List<String> command(Round round) {
    return importing(
        "table", "--append", "--where", ranges.computeIfAbsent(round, this::nextRange));
  }

  private String nextRange(Round round) {
    int first = taken + 1;
    int last =
        switch (round) {
          case EARLIER -> 5;
          case STRUCK -> source.size - 5;
          case RIVAL -> source.size;
          case CLOSING -> source.size + source.version();
        };
    taken = last;
    batches.give(
        round,
        List.of(
            source.rowsAt(source.version()).stream()
                .filter(row -> row.id() >= first && row.id() <= last)
                .collect(Collectors.toSet())));
    // The OR keeps MySQL from asking the index, so that it goes by the table's estimate.
    return "id BETWEEN " + first + " AND " + last + " OR version < 0";
  }

  @Override
  Tally tally(List<Row> copy) {
    return batches.tally(Set.of(), copy);
  }

  @Override
  public void finished(Round round, Result result) throws Exception {
    batches.expect(round);
    super.finished(round, result);
  }

  /** A run that has removed its journal has only its summary left to print. */
  @Override
  public boolean isOver(Round round) throws IOException {
    return batches.showsIn(trial.folder.read().rows(), round)
        && trial.folder.find(".*/journal").isEmpty();
  }
}
