package io.ladle.engine.db;

import io.ladle.engine.LadleException;
import io.ladle.engine.Names;
import io.ladle.engine.plan.TypeRules;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A stored procedure or function that is called once for each row. */
public final class Routine {
  private final Optional<String> namespace;
  private final String name;
  private final String quotedName;
  private final boolean function;

  private Routine(Optional<String> namespace, String name, String quotedName, boolean function) {
    this.namespace = namespace;
    this.name = name;
    this.quotedName = quotedName;
    this.function = function;
  }

  /** Finds a routine by {@code name} or {@code namespace.name}, in any case. */
  public static Routine find(Connection connection, String typed) throws SQLException {
    Catalog catalog = new Catalog(connection);
    Catalog.Name wanted = catalog.split(typed);
    DatabaseMetaData metadata = connection.getMetaData();
    String inCatalog = catalog.catalog(wanted.namespace);
    String inSchema = catalog.schemaPattern(wanted.namespace);
    List<String> procedures =
        Catalog.strings(metadata.getProcedures(inCatalog, inSchema, "%"), "PROCEDURE_NAME");
    List<String> functions =
        Catalog.strings(metadata.getFunctions(inCatalog, inSchema, "%"), "FUNCTION_NAME");
    // Some drivers list the functions among the procedures as well.
    functions.forEach(procedures::remove);
    boolean function = Names.indexOf(wanted.name, procedures) < 0;
    List<String> names = function ? functions : procedures;
    int found = Names.indexOf(wanted.name, names);
    if (found < 0) {
      procedures.addAll(functions);
      throw LadleException.usage(
          "There is no procedure " + typed + "." + Names.suggestion(wanted.name, procedures));
    }
    String name = names.get(found);
    if (Collections.frequency(names, name) > 1) {
      throw LadleException.usage(
          "Several routines are named " + name + ". Give the one to call a name of its own.");
    }
    return new Routine(wanted.namespace, name, catalog.quote(wanted.namespace, name), function);
  }

  /** Returns the parameters as the driver's metadata has them. */
  Map<String, DeclaredType> describe(Connection connection) throws SQLException {
    Catalog catalog = new Catalog(connection);
    DatabaseMetaData metadata = connection.getMetaData();
    String inCatalog = catalog.catalog(namespace);
    String inSchema = catalog.schemaPattern(namespace);
    Map<String, DeclaredType> parameters = new LinkedHashMap<>();
    try (ResultSet described =
        function
            ? metadata.getFunctionColumns(inCatalog, inSchema, catalog.literal(name), "%")
            : metadata.getProcedureColumns(inCatalog, inSchema, catalog.literal(name), "%")) {
      while (described.next()) {
        // The codes for IN and INOUT are the same for procedures and functions.
        int mode = described.getInt("COLUMN_TYPE");
        if (mode == DatabaseMetaData.procedureColumnInOut
            || (!function && mode == DatabaseMetaData.procedureColumnOut)) {
          throw returnsValueIn(described.getString("COLUMN_NAME"));
        }
        if (mode == DatabaseMetaData.procedureColumnIn) {
          parameters.put(
              described.getString("COLUMN_NAME"),
              DeclaredType.of(
                  described.getInt("DATA_TYPE"),
                  described.getString("TYPE_NAME"),
                  described.getInt("PRECISION"),
                  described.getInt("SCALE")));
        }
      }
    }
    return parameters;
  }

  /** Returns the refusal of an OUT or INOUT parameter. */
  public LadleException returnsValueIn(String parameter) {
    return LadleException.usage(
        String.format(
            "The procedure %s returns a value in %s. An export can call one whose parameters are all IN.",
            name, parameter));
  }

  public Optional<String> namespace() {
    return namespace;
  }

  public String name() {
    return name;
  }

  public String quotedName() {
    return quotedName;
  }

  public boolean isFunction() {
    return function;
  }

  public List<DbColumn> parameters(Connection connection, Dialect dialect, TypeRules rules)
      throws SQLException {
    List<DbColumn> columns = new ArrayList<>();
    dialect
        .parametersOf(connection, this)
        .forEach(
            (label, type) -> columns.add(DbColumn.of(dialect, label, label, type, false, rules)));
    if (columns.isEmpty()) {
      throw LadleException.usage(
          "The procedure " + name + " has no IN parameters that this account may see.");
    }
    return columns;
  }
}
