package io.ladle.engine.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.LadleException;
import io.ladle.engine.Names;
import io.ladle.engine.Progress;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.Excerpt;
import io.ladle.engine.batch.RowHash;
import io.ladle.engine.db.Catalog;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Dialect;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.Relation;
import io.ladle.engine.db.Source;
import io.ladle.engine.db.Table;
import io.ladle.engine.plan.ImportPlan;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** The rows and columns that an import reads, resolved against the database. */
final class Selection implements Source {
  private final Relation relation;
  private final List<DbColumn> columns;
  private final Optional<Table> table;
  private final List<String> primaryKey;
  private final List<DbColumn> key;
  private final String usersSql;
  private final Optional<Query> filter;

  /** The user's query, where it can run just as it was written. */
  private final Optional<String> untouched;

  Selection(ImportPlan plan, Dialect dialect, Connection connection) throws SQLException {
    Optional<String> query = plan.query().map(sql -> StringUtils.stripEnd(sql, "; \t\r\n"));
    if (query.isPresent()) {
      table = Optional.empty();
      primaryKey = Collections.emptyList();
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
      primaryKey = catalog.primaryKey(table);
    }
    columns = relation.describe(connection, plan.columns());
    filter = plan.where().map(where -> new Query("(" + where + "\n)"));
    usersSql = (query.orElse("") + " " + plan.where().orElse("")).trim();
    Optional<String> keyName =
        plan.splitBy().isPresent() ? plan.splitBy() : primaryKey.stream().findFirst();
    // Scripts that use one connection often name a key that is not there.
    boolean keyMatters = plan.connections() > 1 || plan.boundaryQuery().isPresent();
    keyName = keyName.filter(name -> keyMatters || indexOf(name) >= 0);
    if (query.isPresent() && plan.boundaryQuery().isPresent()) {
      keyName.ifPresent(name -> requireSelected(name, query.get()));
    }
    key = keyName.isPresent() ? keyFrom(connection, keyName.get()) : Collections.emptyList();
    boolean asWritten =
        plan.columns().isEmpty()
            && !plan.where().isPresent()
            && columns.stream().allMatch(column -> column.selection().equals(column.quotedName()));
    untouched = query.filter(sql -> asWritten).map(sql -> fill(sql, true));
  }

  private Selection(Selection all, Query condition) {
    relation = all.relation;
    columns = all.columns;
    table = all.table;
    primaryKey = all.primaryKey;
    key = all.key;
    usersSql = all.usersSql;
    filter =
        Optional.of(
            all.filter.map(earlier -> earlier.and(condition)).orElse(condition.around("(", ")")));
    untouched = Optional.empty();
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

  /** The rest of the primary key divides the rows that share its first column's value. */
  private List<DbColumn> keyFrom(Connection connection, String first) throws SQLException {
    List<DbColumn> found = new ArrayList<>();
    found.add(column(connection, first));
    for (int i = 1; i < primaryKey.size() && primaryKey.get(0).equals(found.get(0).name()); i++) {
      // An account may be allowed to read only the columns that it asks for.
      if (indexOf(primaryKey.get(i)) < 0
          || !columns.get(indexOf(primaryKey.get(i))).mapping().isOrdered()) {
        break;
      }
      found.add(columns.get(indexOf(primaryKey.get(i))));
    }
    return found.get(0).mapping().isOrdered() ? found : Collections.emptyList();
  }

  /** Finds a column, which need not be selected, or describes an expression. */
  DbColumn column(Connection connection, String typed) throws SQLException {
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

  /** Returns those of the rows that also meet a condition. */
  Selection where(Query condition) {
    return new Selection(this, condition);
  }

  /** As in Sqoop, where people rely on it, a boundary query's values also filter. */
  Selection bounded(ImportPlan plan, Connection connection, Progress progress) throws SQLException {
    if (!plan.boundaryQuery().isPresent()) {
      return this;
    }
    if (key.isEmpty()) {
      throw LadleException.usage("A boundary query needs a primary key or a column to split on.");
    }
    DbColumn first = key.get(0);
    List<byte[]> bounds = new ArrayList<>();
    try (Statement statement = new Query(plan.boundaryQuery().get()).execute(connection);
        ResultSet result = statement.getResultSet()) {
      if (result.getMetaData().getColumnCount() != 2 || !result.next()) {
        throw LadleException.usage("A boundary query must give a row of two values.");
      }
      for (int i = 1; i <= 2; i++) {
        Optional.ofNullable(first.mapping().read(result, i)).ifPresent(bounds::add);
      }
    }
    if (bounds.size() < 2) {
      progress.note(
          "The boundary query gave NULL, so only rows whose "
              + first.name()
              + " is NULL were read.");
      return where(new Query(first.quotedName() + " IS NULL"));
    }
    progress.note(
        String.format(
            "The boundary query limited %s to the range from %s to %s.",
            first.name(),
            Excerpt.of(new String(bounds.get(0), UTF_8)),
            Excerpt.of(new String(bounds.get(1), UTF_8))));
    return where(
        new Query(
            String.format(
                "%1$s BETWEEN %2$s AND %2$s OR %1$s IS NULL", first.quotedName(), Query.VALUE),
            first.mapping(),
            bounds));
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

  /** Returns the columns to split on, or none. */
  List<DbColumn> key() {
    return key;
  }

  List<String> primaryKey() {
    return primaryKey;
  }

  /** Returns the selected columns that tell rows apart: the primary key's, or else all. */
  List<DbColumn> identity() {
    return selectsPrimaryKey()
        ? columns.stream()
            .filter(column -> primaryKey.contains(column.name()))
            .collect(Collectors.toList())
        : columns;
  }

  boolean selectsPrimaryKey() {
    return !primaryKey.isEmpty() && Column.names(DbColumn.columns(columns)).containsAll(primaryKey);
  }

  RowHash identityHash() {
    return new RowHash(identity().stream().mapToInt(columns::indexOf).toArray());
  }

  RowHash contentHash() {
    return new RowHash(IntStream.range(0, columns.size()).toArray());
  }

  Query all() {
    return untouched.map(Query::new).orElseGet(() -> select(DbColumn.selections(columns)));
  }

  /** Returns the rows that also meet a condition. */
  Query rows(Query condition) {
    return where(condition).all();
  }

  @Override
  public Query select(String expressions) {
    return filter
        .orElse(new Query("1 = 1"))
        .around("SELECT " + expressions + " FROM " + relation.from() + " WHERE ", "");
  }

  @Override
  public Optional<Table> table() {
    return table;
  }

  @Override
  public String usersSql() {
    return usersSql;
  }

  @Override
  public boolean isFiltered() {
    return filter.isPresent();
  }
}
