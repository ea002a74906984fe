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

  /**
   * Formats {@code pattern} with each chosen column's quoted name and placeholder, and joins them.
   */
  public String join(int[] chosen, String pattern, String separator) {
    return Arrays.stream(chosen)
        .mapToObj(columns::get)
        .map(column -> String.format(pattern, column.quotedName(), column.mapping().placeholder()))
        .collect(Collectors.joining(separator));
  }
}
