package io.ladle.engine.db;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** A table, and which of its columns each column of a batch goes into. */
public final class Destination {
  private final Table table;
  private final List<DbColumn> columns;
  private final int[] written;

  public Destination(Table table, List<DbColumn> columns, int[] written) {
    this.table = table;
    this.columns = columns;
    this.written = written.clone();
  }

  public Table table() {
    return table;
  }

  /** Returns one for each column of a batch. */
  public List<DbColumn> columns() {
    return columns;
  }

  /** Returns the batch's columns that are stored. The database computes the others. */
  public int[] written() {
    return written.clone();
  }

  /** Returns {@code table (a, b)}, with the columns that are written. */
  public String quotedTableAndColumns() {
    return table.quotedName() + " (" + join(written, "%s", ", ") + ")";
  }

  /** Puts each chosen column's quoted name into {@code pattern}, and joins the results. */
  public String join(int[] chosen, String pattern, String separator) {
    return Arrays.stream(chosen)
        .mapToObj(column -> String.format(pattern, columns.get(column).quotedName()))
        .collect(Collectors.joining(separator));
  }
}
