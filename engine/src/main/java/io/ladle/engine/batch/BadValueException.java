package io.ladle.engine.batch;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import java.util.List;

/** A cell of the current batch cannot be moved. The transfer adds where that row came from. */
public final class BadValueException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final int row;
  private final int column;
  private final Remedy remedy;

  /** {@code problem} follows the value in a sentence, as "is not a number" does. */
  public BadValueException(int row, int column, String problem, Remedy remedy) {
    super(problem);
    this.row = row;
    this.column = column;
    this.remedy = remedy;
  }

  public int row() {
    return row;
  }

  /** Completes the message for a row of a table or query, which one of its values names. */
  public LadleException in(String source, int shown, ColumnBatch batch, List<Column> columns) {
    return in(
        String.format(
            "in the row of %s where %s is %s",
            source, columns.get(shown).name(), Excerpt.of(batch, row, shown)),
        batch,
        columns);
  }

  /** Completes the message; {@code place} reads like "line 3 of /a/b". */
  public LadleException in(String place, ColumnBatch batch, List<Column> columns) {
    Column bad = columns.get(column);
    return new LadleException(
        LadleException.Kind.DATA,
        String.format(
            "Column %s, %s: the value %s %s.",
            bad.name(), place, Excerpt.of(batch, row, column), getMessage()),
        remedy,
        this);
  }

  public int column() {
    return column;
  }

  public Remedy remedy() {
    return remedy;
  }
}
