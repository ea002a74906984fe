package io.ladle.engine.transfer;

import io.ladle.engine.LadleException;
import io.ladle.engine.Names;
import io.ladle.engine.batch.Column;
import io.ladle.engine.db.Catalog;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Dialect;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.Relation;
import io.ladle.engine.db.Table;
import io.ladle.engine.plan.ImportPlan;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** The rows and columns that an import reads, resolved against the database. */
final class Selection {
  private final Relation relation;
  private final List<DbColumn> columns;
  private Optional<Table> table = Optional.empty();
  private Query filter;
  private final Optional<DbColumn> key;

  /** The user's query, where it can run just as it was written. */
  private Optional<String> untouched;

  Selection(ImportPlan plan, Dialect dialect, Connection connection) throws SQLException {
    Optional<String> query = plan.query().map(sql -> StringUtils.stripEnd(sql, "; \t\r\n"));
    Optional<String> keyName = plan.splitBy();
    if (query.isPresent()) {
      relation =
          Relation.of(
              dialect, connection, fill(query.get(), true), fill(query.get(), false), plan.types());
    } else {
      Catalog catalog = new Catalog(connection);
      Table table = catalog.find(plan.table().orElseThrow(IllegalArgumentException::new));
      relation =
          Relation.of(dialect, table, dialect.columnsOf(connection, table).keySet(), plan.types());
      if (plan.columns().isEmpty()) {
        // Fails for an account that may read only some columns, whose list would show no others.
        new Query("SELECT * FROM " + table.quotedName() + " WHERE 1 = 0")
            .execute(connection)
            .close();
      }
      this.table = Optional.of(table);
      keyName = keyName.isPresent() ? keyName : catalog.leadingKey(table);
    }
    columns = relation.describe(connection, plan.columns());
    filter = new Query(plan.where().map(where -> "(" + where + "\n)").orElse("1 = 1"));
    // Scripts that use one connection often name a key that is not there.
    boolean keyMatters = plan.connections() > 1 || plan.boundaryQuery().isPresent();
    keyName = keyName.filter(name -> keyMatters || indexOf(name) >= 0);
    if (query.isPresent() && plan.boundaryQuery().isPresent()) {
      keyName.ifPresent(name -> requireSelected(name, query.get()));
    }
    key = keyName.isPresent() ? Optional.of(key(connection, keyName.get())) : Optional.empty();
    boolean asWritten =
        plan.columns().isEmpty()
            && !plan.where().isPresent()
            && columns.stream().allMatch(column -> column.selection().equals(column.quotedName()));
    untouched = query.filter(sql -> asWritten).map(sql -> fill(sql, true));
  }

  /**
   * Ranges go around the query, not in place of its marker: there, an OR or a LIMIT would make the
   * splits overlap.
   */
  private static String fill(String query, boolean condition) {
    return query.replace(ImportPlan.CONDITIONS, condition ? "(1 = 1)" : "(1 = 0)");
  }

  /**
   * The bounds filter on the result's column, which for {@code c.id} must not be another table's
   * id.
   */
  private static void requireSelected(String key, String query) {
    String alias = StringUtils.substringBeforeLast(key, ".");
    String item = String.format("(%s|%s\\.\\*|\\*)", Pattern.quote(key), Pattern.quote(alias));
    if (key.matches("\\w+\\.\\w+")
        && !query.matches("(?is).*[\\s,]" + item + "\\s*(,|\\sfrom\\b).*")) {
      throw LadleException.usage(
          "With a boundary query, "
              + key
              + " must be among the query's columns. Select it, and split on its name in the result.");
    }
  }

  private int indexOf(String name) {
    return Names.indexOf(name, Column.names(DbColumn.columns(columns)));
  }

  private DbColumn key(Connection connection, String typed) throws SQLException {
    boolean isColumn = Names.indexOf(typed, relation.columnNames()) >= 0;
    if (!isColumn && !typed.matches("(?U)[\\w.$]+")) {
      return relation.describeExpression(connection, typed);
    }
    // A query's column is often named with its table's alias.
    String name = isColumn ? typed : typed.substring(typed.lastIndexOf('.') + 1);
    return indexOf(name) >= 0
        ? columns.get(indexOf(name))
        : relation.describe(connection, Collections.singletonList(name)).get(0);
  }

  /** Leaves out the rows that do not meet a condition on the key. */
  void restrict(Query condition) {
    filter = filter.and(condition);
    untouched = Optional.empty();
  }

  List<DbColumn> columns() {
    return columns;
  }

  /** See {@link Catalog#comments}. A query has none. */
  Map<String, String> comments(Connection connection) throws SQLException {
    return table.isPresent()
        ? new Catalog(connection).comments(table.get())
        : Collections.emptyMap();
  }

  /** Returns the column to split on. */
  Optional<DbColumn> key() {
    return key;
  }

  Query all() {
    return untouched.map(Query::new).orElseGet(() -> select(selectList()));
  }

  /** Returns the rows that also meet a condition. */
  Query rows(Query condition) {
    return select(selectList(), condition);
  }

  Query select(String expressions) {
    return filter.around("SELECT " + expressions + " FROM " + relation.from() + " WHERE ", "");
  }

  Query select(String expressions, Query condition) {
    return select(expressions).and(condition);
  }

  private String selectList() {
    return columns.stream().map(DbColumn::selection).collect(Collectors.joining(", "));
  }
}
