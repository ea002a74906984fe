package io.ladle.engine.db.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.Excerpt;
import io.ladle.engine.db.Catalog;
import io.ladle.engine.db.Destination;
import io.ladle.engine.db.Dialect;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.Rehearsal;
import io.ladle.engine.db.SqlErrors;
import io.ladle.engine.db.Table;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;

/** Rehearses in a temporary table that has the target's columns, checks and indexes. */
final class TemporaryTwin implements Rehearsal {
  private static final String NAME = "ladle_rehearsal";

  /** The twin of a MERGE or FEDERATED table would write to the very same rows. */
  private static final String SELF_CONTAINED_ENGINES = "(?i)MyISAM|Aria|MEMORY|ARCHIVE|CSV";

  private static final int[] ACCESS_DENIED = {1044, 1142};

  private final Connection connection;
  private final Catalog catalog;
  private final Table table;
  private final Destination standIn;
  private final String twin;

  /** The quoted columns of each unique index. */
  private final Map<String, List<String>> uniqueKeys = new LinkedHashMap<>();

  /** The indexes for words and shapes, which refuse no row. */
  private final Set<String> searchIndexes = new TreeSet<>();

  private final boolean rollsBack;

  /** Whether the twin starts with the table's rows, where a join could not judge its keys. */
  private boolean isCopy;

  TemporaryTwin(Dialect dialect, Connection connection, Destination destination, boolean updates)
      throws SQLException {
    this.connection = connection;
    catalog = new Catalog(connection);
    table = destination.table();
    standIn = destination.sibling(connection, NAME);
    twin = standIn.table().quotedName();
    // Under GTIDs, older servers make no temporary table inside a transaction.
    connection.setAutoCommit(true);
    create();
    readIndexes();
    rollsBack = moveToInnoDb();
    isCopy = updates || (!uniqueKeys.isEmpty() && (isCopy || !rollsBack));
    if (isCopy) {
      copyRows(dialect.columnsOf(connection, table));
    }
    connection.setAutoCommit(false);
  }

  private void create() throws SQLException {
    List<byte[]> name =
        Arrays.asList(table.namespace().orElse("").getBytes(UTF_8), table.name().getBytes(UTF_8));
    String sql =
        String.format(
            "SELECT COALESCE(ENGINE, 'a view') FROM information_schema.TABLES"
                + " WHERE TABLE_SCHEMA = %1$s AND TABLE_NAME = %1$s",
            Query.VALUE);
    for (String engine : new Query(sql, MySqlType.TEXT, name).strings(connection)) {
      if (!engine.matches(SELF_CONTAINED_ENGINES)) {
        throw Rehearsal.impossible(table, "it is " + engine);
      }
    }
    try {
      execute("CREATE TEMPORARY TABLE " + twin + " LIKE " + table.quotedName());
    } catch (SQLException e) {
      if (ArrayUtils.contains(ACCESS_DENIED, e.getErrorCode())) {
        throw LadleException.usage(
            "Table "
                + table.name()
                + " cannot roll back, and this account may not create the temporary table in which"
                + " its rows are tried out first.",
            Remedy.GRANT_TEMPORARY_TABLES);
      }
      if (SqlErrors.isLostConnection(e)) {
        throw e;
      }
      throw Rehearsal.impossible(table, SqlErrors.reason(e));
    }
  }

  private void readIndexes() throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet parts = statement.executeQuery("SHOW INDEX FROM " + table.quotedName())) {
      while (parts.next()) {
        String index = parts.getString("Key_name");
        if (parts.getString("Index_type").matches("FULLTEXT|SPATIAL")) {
          searchIndexes.add(index);
        } else if (parts.getInt("Non_unique") == 0) {
          // An expression has no column.
          String column = StringUtils.defaultString(parts.getString("Column_name"));
          isCopy |= column.isEmpty() || parts.getString("Sub_part") != null;
          uniqueKeys.computeIfAbsent(index, any -> new ArrayList<>()).add(catalog.quote(column));
        }
      }
    }
  }

  /** Returns false for a definition that only the table's own engine takes. */
  private boolean moveToInnoDb() throws SQLException {
    StringJoiner changes = new StringJoiner(", ", "ALTER TABLE " + twin + " ", "");
    for (String index : searchIndexes) {
      changes.add("DROP INDEX " + catalog.quote(index));
    }
    changes.add("ENGINE = InnoDB ROW_FORMAT = DYNAMIC");
    // Numbers that the twin makes up must not be ones that the table has.
    String numbered =
        "SHOW COLUMNS FROM " + table.quotedName() + " WHERE Extra LIKE '%auto_increment%'";
    for (String column : new Query(numbered).strings(connection)) {
      String next =
          String.format(
              "SELECT CAST(GREATEST(COALESCE(MAX(%s), 0), 0) AS DECIMAL(30)) + 1 FROM %s",
              catalog.quote(column), table.quotedName());
      changes.add("AUTO_INCREMENT = " + new Query(next).strings(connection).get(0));
    }
    try {
      execute(changes.toString());
      return true;
    } catch (SQLException e) {
      if (SqlErrors.isLostConnection(e)) {
        throw e;
      }
      return false;
    }
  }

  private void copyRows(Map<String, Boolean> computed) throws SQLException {
    StringJoiner stored = new StringJoiner(", ");
    for (Map.Entry<String, Boolean> column : computed.entrySet()) {
      if (!column.getValue()) {
        stored.add(catalog.quote(column.getKey()));
      }
    }
    // IGNORE, since old rows need not meet today's rules.
    execute(
        String.format(
            "INSERT IGNORE INTO %s (%2$s) SELECT %2$s FROM %3$s",
            twin, stored, table.quotedName()));
  }

  @Override
  public Destination standIn() {
    return standIn;
  }

  @Override
  public boolean rollsBack() {
    return rollsBack;
  }

  @Override
  public void refuseTakenKeys() throws SQLException {
    if (isCopy) {
      return;
    }
    for (List<String> key : uniqueKeys.values()) {
      String columns = String.join(", ", key);
      String values =
          key.stream()
              .map(column -> "CAST(" + twin + "." + column + " AS BINARY)")
              .collect(Collectors.joining(", "));
      String sql =
          String.format(
              "SELECT CONCAT_WS(', ', %s) FROM %s JOIN %s USING (%s) LIMIT 1",
              values, twin, table.quotedName(), columns);
      List<String> taken = new Query(sql).strings(connection);
      if (!taken.isEmpty()) {
        throw LadleException.data(
            String.format(
                "Table %s already has a row whose key (%s) is %s. Nothing was written.",
                table.name(), columns, Excerpt.of(taken.get(0))),
            null);
      }
    }
  }

  private void execute(String sql) throws SQLException {
    new Query(sql).run(connection);
  }

  @Override
  public void close() throws SQLException {
    connection.rollback();
    connection.setAutoCommit(true);
    execute("DROP TEMPORARY TABLE " + twin);
    connection.setAutoCommit(false);
  }
}
