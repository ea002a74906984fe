package io.ladle.engine.db.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.db.Catalog;
import io.ladle.engine.db.Dialect;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.Source;
import io.ladle.engine.db.Table;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * The tables and views that sources read, and perhaps a few that their SQL merely seems to name.
 */
final class NamedTables {
  private static final Pattern WORD =
      Pattern.compile("`((?:[^`]|``)+)`|\"([^\"]+)\"|(?U)([\\w$]+)");

  final List<Table> tables = new ArrayList<>();

  /** One of them that has no transactions. */
  Optional<String> plain = Optional.empty();

  boolean hasView;

  private final Set<String> usersWords = new TreeSet<>();

  NamedTables(Connection connection, List<Source> sources, Dialect dialect) throws SQLException {
    Set<String> names = new TreeSet<>();
    Set<String> schemas = new TreeSet<>();
    for (Source source : sources) {
      source.table().ifPresent(table -> names.add(table.name()));
      source.table().flatMap(Table::namespace).ifPresent(schemas::add);
      addWords(source.usersSql());
    }
    names.addAll(usersWords);
    schemas.addAll(usersWords);
    if (!usersWords.isEmpty()) {
      schemas.add(StringUtils.defaultString(connection.getCatalog()));
    }
    Query known =
        new Query(
                "SELECT TABLE_SCHEMA, TABLE_NAME, TABLE_TYPE, TRANSACTIONS FROM"
                    + " information_schema.TABLES LEFT JOIN information_schema.ENGINES USING (ENGINE)"
                    + " WHERE 1 = 1")
            .and(among("TABLE_SCHEMA", schemas))
            .and(among("TABLE_NAME", names));
    Catalog catalog = new Catalog(connection);
    try (Statement statement = known.execute(connection);
        ResultSet found = statement.getResultSet()) {
      while (found.next()) {
        Table table = catalog.tableIn(found.getString(1), found.getString(2));
        tables.add(table);
        hasView |= found.getString(3).equals("VIEW");
        if (found.getString(3).equals("VIEW")
            ? !dialect.isTransactional(connection, table)
            : !"YES".equals(found.getString(4))) {
          plain = Optional.of(table.name());
        }
      }
    }
  }

  /** Quotes in a string or a comment can mislead either way of reading, so both count. */
  private void addWords(String sql) {
    for (Matcher word = WORD.matcher(sql); word.find(); ) {
      usersWords.add(
          ObjectUtils.firstNonNull(word.group(1), word.group(2), word.group(3)).replace("``", "`"));
    }
    usersWords.addAll(Arrays.asList(sql.split("(?U)[^\\w$]+")));
    // The catalog cannot even compare a name with a character outside its three-byte UTF-8.
    usersWords.removeIf(
        word -> word.isEmpty() || word.chars().anyMatch(c -> Character.isSurrogate((char) c)));
  }

  /** Whether the SQL may call a stored function, which may read any table. */
  boolean mayBeIncomplete(Connection connection) throws SQLException {
    return !usersWords.isEmpty()
        && !new Query(
                "SELECT 1 FROM information_schema.ROUTINES WHERE ROUTINE_TYPE = 'FUNCTION'"
                    + " AND ROUTINE_SCHEMA <> 'sys'")
            .and(among("ROUTINE_NAME", usersWords))
            .strings(connection)
            .isEmpty();
  }

  private static Query among(String column, Set<String> names) {
    return new Query(
        column + " IN (" + StringUtils.repeat(Query.VALUE, ", ", names.size()) + ")",
        MySqlType.TEXT,
        names.stream().map(name -> name.getBytes(UTF_8)).collect(Collectors.toList()));
  }
}
