package io.ladle.engine.db;

import io.ladle.engine.LadleException;
import io.ladle.engine.Names;
import io.ladle.engine.plan.TypeRules;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Rows with named columns that can be selected from: a table, or a user's query. */
public final class Relation {
  private final Dialect dialect;
  private final TypeRules rules;
  private final String description;
  private final String from;
  private final String emptyFrom;
  private final List<String> columnNames;

  private Relation(
      Dialect dialect,
      TypeRules rules,
      String description,
      String from,
      String emptyFrom,
      List<String> names) {
    this.dialect = dialect;
    this.rules = rules;
    this.description = description;
    this.from = from;
    this.emptyFrom = emptyFrom;
    this.columnNames = names;
  }

  public static Relation of(
      Dialect dialect, Table table, Collection<String> columnNames, TypeRules rules) {
    String name = table.quotedName();
    return new Relation(
        dialect, rules, "Table " + table.name(), name, name, new ArrayList<>(columnNames));
  }

  /** {@code emptied} is the same query with a condition that no row meets, where it has room. */
  public static Relation of(
      Dialect dialect, Connection connection, String query, String emptied, TypeRules rules)
      throws SQLException {
    List<String> names = new ArrayList<>();
    try (Statement statement = noRows("*", derived(emptied)).execute(connection);
        ResultSet result = statement.getResultSet()) {
      for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
        names.add(result.getMetaData().getColumnLabel(i));
      }
    }
    return new Relation(dialect, rules, "The query", derived(query), derived(emptied), names);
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
    return describe(connection, names, quoted);
  }

  /** Describes SQL of the user's, over the columns, as if it were one more. */
  public DbColumn describeExpression(Connection connection, String expression) throws SQLException {
    return describe(
            connection,
            Collections.singletonList(expression),
            Collections.singletonList("(" + expression + ")"))
        .get(0);
  }

  private List<DbColumn> describe(Connection connection, List<String> names, List<String> quoted)
      throws SQLException {
    try (Statement statement = noRows(String.join(", ", quoted), emptyFrom).execute(connection);
        ResultSet result = statement.getResultSet()) {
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

    boolean required =
        metadata.isNullable(index) == ResultSetMetaData.columnNoNulls
            && !metadata.isAutoIncrement(index);
    return DbColumn.of(dialect, name, quoted, DeclaredType.of(metadata, index), required, rules);
  }
}
