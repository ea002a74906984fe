package io.ladle.engine.state;

import com.google.auto.value.AutoValue;
import io.ladle.engine.fs.Document;
import java.util.Optional;

/** How far one commit to a database takes an input. */
@AutoValue
public abstract class Commit {
  private static final String INPUT = "input";
  private static final String ROWS = "rows";
  private static final String COMPLETE = "complete";

  public static Commit of(String input, long rows, boolean complete) {
    return new AutoValue_Commit(input, rows, complete);
  }

  static Optional<Commit> read(Document record, String prefix) {
    return record
        .get(prefix + ROWS)
        .map(
            rows ->
                of(
                    record.get(prefix + INPUT).orElse(""),
                    Long.parseLong(rows),
                    !record.get(prefix + COMPLETE).equals(Optional.of("false"))));
  }

  static void remove(Document record, String prefix) {
    record.remove(prefix + INPUT).remove(prefix + ROWS).remove(prefix + COMPLETE);
  }

  final void write(Document record, String prefix) {
    record
        .set(prefix + INPUT, input())
        .set(prefix + ROWS, rows())
        .set(prefix + COMPLETE, complete());
  }

  /** A digest that tells one input from another. */
  public abstract String input();

  /** Counted from the start of the input, and so with those of the commits before. */
  public abstract long rows();

  /** Whether the input ends here. */
  public abstract boolean complete();
}
