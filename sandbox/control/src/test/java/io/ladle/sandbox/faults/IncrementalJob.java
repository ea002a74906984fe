package io.ladle.sandbox.faults;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** One window after another: into one directory, each into its own, or merged by key. */
final class IncrementalJob extends ImportJob {
  private static final Pattern PRINTED = Pattern.compile("--last-value (.+)");
  private static final Pattern SHOWN = Pattern.compile("last value (.+)");

  private final JobKind kind;
  private final boolean rowsChange;
  private final Map<Round, Optional<String>> starts = new HashMap<>();
  private Optional<String> lastValue = Optional.empty();

  IncrementalJob(Trial trial) throws SQLException {
    super(trial);
    kind = trial.setup.job();
    rowsChange = trial.setup.rowsChange();
  }

  @Override
  public List<String> command(Round round) {
    List<String> words = importing(kind.has("WINDOWS") ? "window" + round.ordinal() : "table");
    words.addAll(List.of("--incremental", rowsChange ? "lastmodified" : "append"));
    words.addAll(List.of("--check-column", rowsChange ? "changed" : "id"));
    if (kind.has("MERGE")) {
      words.addAll(List.of("--merge-key", "id"));
    } else if (!kind.has("WINDOWS")) {
      words.add("--append");
    }
    if (kind.has("WATERMARK")) {
      words.addAll(List.of("--watermark", "load"));
    } else {
      starts
          .computeIfAbsent(round, any -> lastValue)
          .ifPresent(value -> words.addAll(List.of("--last-value", value)));
    }
    return words;
  }

  /**
   * Every row that is older than the round, or than another row of the copy, must be there unless
   * it has changed since. Only a merge has each key once; the others have each version once.
   */
  @Override
  Tally tally(List<Row> copy) {
    Set<Row> due = source.rowsAt(Math.max(trial.versionAtStart(), Row.newest(copy) - 1));
    due.retainAll(source.rowsAt(source.latestPossibleVersion()));
    Set<Object> keys = new HashSet<>();
    return new Tally(
        Tally.of(due, copy).lost(),
        copy.stream()
            .filter(row -> !keys.add(kind.has("MERGE") ? row.id() : row) || !source.hasHad(row))
            .toList());
  }

  @Override
  public void finished(Round round, Result result) throws Exception {
    super.finished(round, result);
    if (kind.has("VALUE")) {
      lastValue = find(PRINTED, result.out());
      lastValue = lastValue.isPresent() ? lastValue : shownValue();
    }
  }

  /** A run that has recorded where it ended has only its summary left to print. */
  @Override
  public boolean isOver(Round round) throws Exception {
    return !shownValue().equals(starts.get(round));
  }

  private Optional<String> shownValue() throws Exception {
    return find(SHOWN, trial.state("show"));
  }

  private static Optional<String> find(Pattern line, String text) {
    return line.matcher(text).results().map(found -> found.group(1)).findFirst();
  }
}
