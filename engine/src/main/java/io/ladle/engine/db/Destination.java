package io.ladle.engine.db;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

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

  /** Returns the same columns of another table in the same namespace. */
  public Destination sibling(Connection connection, String name) throws SQLException {
    return new Destination(
        new Catalog(connection).tableIn(table.namespace().orElse(""), name), columns, written);
  }

  /** Returns one for each column of a batch. */
  public List<DbColumn> columns() {
    return columns;
  }

  /** Returns the batch's columns that are stored. The database computes the others. */
  public int[] written() {
    return written.clone();
  }

  /** Returns the batch's columns that make up the primary key; none unless all of it is written. */
  public int[] primaryKey(Connection connection) throws SQLException {
    List<String> names = new Catalog(connection).primaryKey(table);
    int[] key = Arrays.stream(written).filter(i -> names.contains(columns.get(i).name())).toArray();
    return key.length == names.size() ? key : new int[0];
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

  /** Returns the condition that each chosen column equals a {@link Query#VALUE}. */
  String equalToValues(int[] chosen) {
    return "(" + join(chosen, "%s = " + Query.VALUE, " AND ") + ")";
  }

  /** Returns the condition that the key is one of so many, whose values follow key by key. */
  String amongValues(int[] key, int count) {
    return key.length == 1
        ? join(key, "%s", "") + " IN (" + StringUtils.repeat(Query.VALUE, ", ", count) + ")"
        : StringUtils.repeat(equalToValues(key), " OR ", count);
  }
}
