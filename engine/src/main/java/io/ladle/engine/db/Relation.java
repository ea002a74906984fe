package io.ladle.engine.db;

import io.ladle.engine.LadleException;
import io.ladle.engine.Names;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Rows with named columns that can be selected from: a table, or a user's query. */
public final class Relation {
  private final Dialect dialect;
  private final String description;
  private final String from;
  private final String emptyFrom;
  private final List<String> columnNames;

  private Relation(
      Dialect dialect, String description, String from, String emptyFrom, List<String> names) {
    this.dialect = dialect;
    this.description = description;
    this.from = from;
    this.emptyFrom = emptyFrom;
    this.columnNames = names;
  }

  public static Relation of(Dialect dialect, Table table, Collection<String> columnNames) {
    String name = table.quotedName();
    return new Relation(dialect, "Table " + table.name(), name, name, new ArrayList<>(columnNames));
  }

  /** {@code emptied} is the same query with a condition that no row meets, where it has room. */
  public static Relation of(Dialect dialect, Connection connection, String query, String emptied)
      throws SQLException {
    List<String> names = new ArrayList<>();
    try (PreparedStatement statement = noRows("*", derived(emptied)).prepare(connection);
        ResultSet result = statement.executeQuery()) {
      for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
        names.add(result.getMetaData().getColumnLabel(i));
      }
    }
    return new Relation(dialect, "The query", derived(query), derived(emptied), names);
  }

  private static String derived(String query) {
    // The line break ends a trailing comment.
    return "(" + query + "\n) ladle_query";
  }

  private static Query noRows(String selection, String from) {
    return new Query("SELECT " + selection + " FROM " + from + " WHERE 1 = 0");
  }

  /** Returns what follows FROM. */
  public String from() {
    return from;
  }

  public List<String> columnNames() {
    return columnNames;
  }

  /** Looks up columns as the user typed them; none means all. */
  public List<DbColumn> describe(Connection connection, List<String> typed) throws SQLException {
    Catalog catalog = new Catalog(connection);
    List<String> names = new ArrayList<>();
    List<String> quoted = new ArrayList<>();
    for (String name : typed.isEmpty() ? columnNames : typed) {
      String found = resolve(name);
      if (names.contains(found)) {
        throw LadleException.usage("Column " + found + " is named twice.");
      }
      names.add(found);
      quoted.add(catalog.quote(found));
    }
    try (PreparedStatement statement =
            noRows(String.join(", ", quoted), emptyFrom).prepare(connection);
        ResultSet result = statement.executeQuery()) {
      List<DbColumn> columns = new ArrayList<>();
      for (int i = 0; i < names.size(); i++) {
        columns.add(describe(result.getMetaData(), i + 1, names.get(i), quoted.get(i)));
      }
      return columns;
    }
  }

  private String resolve(String typed) {
    int found = Names.indexOf(typed, columnNames);
    if (found < 0) {
      String suggestion = Names.suggestion(typed, columnNames);
      throw LadleException.usage(
          description
              + " has no column "
              + typed
              + "."
              + (suggestion.isEmpty()
                  ? " It has " + StringUtils.abbreviate(String.join(", ", columnNames), 200) + "."
                  : suggestion));
    }
    return columnNames.get(found);
  }

  private DbColumn describe(ResultSetMetaData metadata, int index, String name, String quoted)
      throws SQLException {
    Optional<TypeMapping> mapping = dialect.mappingOf(metadata, index);
    if (!mapping.isPresent()) {
      throw LadleException.usage(
          String.format(
              "%s has a column %s of type %s, which Ladle cannot move exactly.",
              description, name, metadata.getColumnTypeName(index)),
          Remedy.LEAVE_OUT_OR_CAST);
    }
    DataType type = mapping.get().type();
    boolean required =
        metadata.isNullable(index) == ResultSetMetaData.columnNoNulls
            && !metadata.isAutoIncrement(index);
    Column column = Column.of(name, type, dialect.scaleOf(metadata, index, type), required);
    return DbColumn.of(column, mapping.get(), quoted, metadata.getColumnType(index));
  }
}
