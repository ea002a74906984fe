package io.ladle.engine.batch;

import io.ladle.engine.Progress;
import io.ladle.engine.Remedy;
import io.ladle.engine.plan.OnLoss;
import java.util.List;

/** Applies the plan's rule for values that their destination cannot hold exactly. */
public final class Losses {
  private final OnLoss rule;
  private final List<Column> columns;
  private final Progress progress;

  public Losses(OnLoss rule, List<Column> columns, Progress progress) {
    this.rule = rule;
    this.columns = columns;
    this.progress = progress;
  }

  /** For work whose losses are nothing to report. */
  public static Losses uncounted(OnLoss rule, List<Column> columns) {
    return new Losses(rule, columns, new Progress(line -> {}));
  }

  /**
   * * Counts the loss if it is allowed, and the caller goes on with the nearest thing.
   *
   * @throws BadValueException if it is not
   */
  public void incur(int row, int column, String problem, Remedy remedy) {
    if (rule == OnLoss.FAIL) {
      throw new BadValueException(row, column, problem, remedy);
    }
    count(column, "that did not arrive exactly");
  }

  /** Counts a change that the user asked for. */
  public void count(int column, String how) {
    progress.countChanged(columns.get(column).name(), how);
  }
}
