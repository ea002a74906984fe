package io.ladle.engine.db;

import io.ladle.engine.LadleException;
import io.ladle.engine.Names;
import io.ladle.engine.Remedy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds tables and their columns through a driver's metadata. */
public final class Catalog {
  private final Connection connection;
  private final DatabaseMetaData metadata;

  /** Whether tables are grouped by schema. Otherwise they are by catalog, as in MySQL. */
  private final boolean bySchema;

  public Catalog(Connection connection) throws SQLException {
    this.connection = connection;
    metadata = connection.getMetaData();
    bySchema = metadata.supportsSchemasInDataManipulation();
  }

  /** A name as the user typed it, and the schema or catalog to look in. */
  static final class Name {
    final Optional<String> namespace;
    final String name;

    Name(Optional<String> namespace, String name) {
      this.namespace = namespace;
      this.name = name;
    }
  }

  Name split(String typed) throws SQLException {
    Optional<String> namespace =
        typed.contains(".")
            ? namespaceNamed(StringUtils.substringBefore(typed, "."))
            : Optional.empty();
    return namespace.isPresent()
        ? new Name(namespace, StringUtils.substringAfter(typed, "."))
        : new Name(currentNamespace(), typed);
  }

  private Optional<String> namespaceNamed(String typed) throws SQLException {
    List<String> all =
        bySchema
            ? strings(metadata.getSchemas(), "TABLE_SCHEM")
            : strings(metadata.getCatalogs(), "TABLE_CAT");
    int found = Names.indexOf(typed, all);
    return found < 0 ? Optional.empty() : Optional.of(all.get(found));
  }

  /** Makes a schema or catalog the one in which names are looked up. */
  void use(String typed) throws SQLException {
    String name =
        namespaceNamed(typed)
            .orElseThrow(() -> LadleException.usage("There is no schema " + typed + "."));
    if (bySchema) {
      connection.setSchema(name);
    } else {
      connection.setCatalog(name);
    }
  }

  /** Returns the tables, but not the views, of the database or schema that the login names. */
  List<String> tables() throws SQLException {
    return names(currentNamespace(), "%", new String[] {"TABLE", "BASE TABLE"});
  }

  /** Finds a table or view by {@code name} or {@code namespace.name}, in any case. */
  public Table find(String typed) throws SQLException {
    Name wanted = split(typed);
    Optional<String> namespace = wanted.namespace;
    String name = wanted.name;
    List<String> names = names(namespace, literal(name), null);
    if (!names.contains(name)) {
      names = names(namespace, "%", null);
    }
    int found = Names.indexOf(name, names);
    if (found < 0) {
      throw LadleException.usage(
          String.format(
              "There is no table %s%s, or this account may not see it.%s",
              name, namespace.map(n -> " in " + n).orElse(""), Names.suggestion(name, names)),
          Remedy.CHECK_TABLE);
    }
    return Table.of(namespace, names.get(found), quote(namespace, names.get(found)));
  }

  /** Names a table that is known to exist. */
  public Table tableIn(String namespace, String name) throws SQLException {
    return Table.of(Optional.of(namespace), name, quote(Optional.of(namespace), name));
  }

  String quote(Optional<String> namespace, String name) throws SQLException {
    return (namespace.isPresent() ? quote(namespace.get()) + "." : "") + quote(name);
  }

  /** Returns the columns of the primary key, in its order. */
  public List<String> primaryKey(Table table) throws SQLException {
    Map<Integer, String> columns = new TreeMap<>();
    try (ResultSet keys =
        metadata.getPrimaryKeys(
            catalog(table.namespace()), schema(table.namespace()), table.name())) {
      while (keys.next()) {
        columns.put(keys.getInt("KEY_SEQ"), keys.getString("COLUMN_NAME"));
      }
    }
    return new ArrayList<>(columns.values());
  }

  Map<String, Boolean> columnsOf(Table table) throws SQLException {
    Optional<String> namespace = table.namespace();
    Map<String, Boolean> computed = new LinkedHashMap<>();
    try (ResultSet columns =
        metadata.getColumns(
            catalog(namespace), schemaPattern(namespace), literal(table.name()), "%")) {
      // Drivers older than JDBC 4.1 end before IS_GENERATEDCOLUMN.
      boolean tellsGenerated = columns.getMetaData().getColumnCount() >= 24;
      while (columns.next()) {
        computed.put(
            columns.getString("COLUMN_NAME"),
            tellsGenerated
                && !"YES".equals(columns.getString(23))
                && "YES".equals(columns.getString(24)));
      }
    }
    return computed;
  }

  public String quote(String identifier) throws SQLException {
    String mark = metadata.getIdentifierQuoteString().trim();
    return mark + (mark.isEmpty() ? identifier : identifier.replace(mark, mark + mark)) + mark;
  }

  private Optional<String> currentNamespace() throws SQLException {
    String current = bySchema ? connection.getSchema() : connection.getCatalog();
    if (StringUtils.isEmpty(current)
        && !bySchema
        && metadata.supportsCatalogsInDataManipulation()) {
      throw LadleException.usage(
          "The URL names no database. Add its name after the host and a slash.");
    }
    return Optional.ofNullable(current);
  }

  private List<String> names(Optional<String> namespace, String pattern, String @Nullable [] types)
      throws SQLException {
    return strings(
        metadata.getTables(catalog(namespace), schemaPattern(namespace), pattern, types),
        "TABLE_NAME");
  }

  @Nullable String catalog(Optional<String> namespace) throws SQLException {
    return bySchema ? connection.getCatalog() : namespace.orElse(null);
  }

  private @Nullable String schema(Optional<String> namespace) {
    return bySchema ? namespace.orElse(null) : null;
  }

  @Nullable String schemaPattern(Optional<String> namespace) throws SQLException {
    String schema = schema(namespace);
    return schema == null ? null : literal(schema);
  }

  /** Returns the LIKE pattern that matches this name alone. */
  String literal(String name) throws SQLException {
    String escape = metadata.getSearchStringEscape();
    return StringUtils.replaceEach(
        name,
        new String[] {escape, "_", "%"},
        new String[] {escape + escape, escape + "_", escape + "%"});
  }

  static List<String> strings(ResultSet result, String label) throws SQLException {
    return strings(result, result.findColumn(label));
  }

  static List<String> strings(ResultSet result, int column) throws SQLException {
    try (ResultSet rows = result) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(column));
      }
      return values;
    }
  }

  /** Returns the comments of a table's columns, and its own under the empty name. */
  public Map<String, String> comments(Table table) throws SQLException {
    Map<String, String> comments = new HashMap<>();
    String catalog = catalog(table.namespace());
    String schema = schemaPattern(table.namespace());
    try (ResultSet columns = metadata.getColumns(catalog, schema, literal(table.name()), "%")) {
      while (columns.next()) {
        comments.put(columns.getString("COLUMN_NAME"), columns.getString("REMARKS"));
      }
    }
    strings(metadata.getTables(catalog, schema, literal(table.name()), null), "REMARKS")
        .forEach(remark -> comments.put("", remark));
    comments.values().removeIf(StringUtils::isEmpty);
    return comments;
  }
}
