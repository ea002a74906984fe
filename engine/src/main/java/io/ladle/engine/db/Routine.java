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

/** A stored procedure or function that is called once for each row. */
public final class Routine {
  private final String quotedName;
  private final boolean function;
  private final Map<String, DeclaredType> parameters;

  private Routine(String quotedName, boolean function, Map<String, DeclaredType> parameters) {
    this.quotedName = quotedName;
    this.function = function;
    this.parameters = parameters;
  }

  /** Finds a routine by {@code name} or {@code namespace.name}, in any case. */
  public static Routine find(Connection connection, String typed) throws SQLException {
    Catalog catalog = new Catalog(connection);
    Catalog.Name wanted = catalog.split(typed);
    DatabaseMetaData metadata = connection.getMetaData();
    String inCatalog = catalog.catalog(wanted.namespace);
    String inSchema = catalog.schemaPattern(wanted.namespace);
    List<String> names =
        Catalog.strings(metadata.getProcedures(inCatalog, inSchema, "%"), "PROCEDURE_NAME");
    boolean function = Names.indexOf(wanted.name, names) < 0;
    if (function) {
      names.addAll(
          Catalog.strings(metadata.getFunctions(inCatalog, inSchema, "%"), "FUNCTION_NAME"));
    }
    int found = Names.indexOf(wanted.name, names);
    if (found < 0 || Collections.frequency(names, names.get(found)) > 1) {
      throw LadleException.usage(
          "There is no procedure "
              + typed
              + ", or there are several."
              + (found < 0 ? Names.suggestion(wanted.name, names) : ""));
    }
    String name = names.get(found);
    Map<String, DeclaredType> parameters = new LinkedHashMap<>();
    try (ResultSet described =
        function
            ? metadata.getFunctionColumns(inCatalog, inSchema, catalog.literal(name), "%")
            : metadata.getProcedureColumns(inCatalog, inSchema, catalog.literal(name), "%")) {
      while (described.next()) {
        // The code for IN is the same for procedures and functions.
        if (described.getInt("COLUMN_TYPE") == DatabaseMetaData.procedureColumnIn) {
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
    if (parameters.isEmpty()) {
      throw LadleException.usage(
          "The procedure " + name + " has no IN parameters that this account may see.");
    }
    return new Routine(catalog.quote(wanted.namespace, name), function, parameters);
  }

  public String quotedName() {
    return quotedName;
  }

  public boolean isFunction() {
    return function;
  }

  public List<DbColumn> parameters(Dialect dialect, TypeRules rules) {
    List<DbColumn> columns = new ArrayList<>();
    parameters.forEach(
        (name, type) -> columns.add(DbColumn.of(dialect, name, name, type, false, rules)));
    return columns;
  }
}
