package io.ladle.engine.db.mysql;

import io.ladle.engine.db.DeclaredType;
import io.ladle.engine.db.Routine;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** Asks the server itself: the drivers lose a second's digits, or need the routine's text. */
final class RoutineParameters {
  private RoutineParameters() {}

  static Map<String, DeclaredType> of(Connection connection, Routine routine) throws SQLException {
    Map<String, DeclaredType> parameters = new LinkedHashMap<>();
    try (PreparedStatement statement =
        connection.prepareStatement(
            "SELECT PARAMETER_NAME, PARAMETER_MODE, DATA_TYPE, DTD_IDENTIFIER,"
                + " COALESCE(NUMERIC_PRECISION, IF(DATA_TYPE = 'varchar', CHARACTER_MAXIMUM_LENGTH, 0)),"
                + " COALESCE(NUMERIC_SCALE, /*!50604 DATETIME_PRECISION, */ 0)"
                + " FROM information_schema.PARAMETERS WHERE SPECIFIC_SCHEMA = ?"
                + " AND SPECIFIC_NAME = ? AND ROUTINE_TYPE = ? AND ORDINAL_POSITION > 0"
                + " ORDER BY ORDINAL_POSITION")) {
      statement.setString(1, routine.namespace().orElse(""));
      statement.setString(2, routine.name());
      statement.setString(3, routine.isFunction() ? "FUNCTION" : "PROCEDURE");
      try (ResultSet described = statement.executeQuery()) {
        while (described.next()) {
          String name = described.getString(1);
          if (!"IN".equals(described.getString(2))) {
            throw routine.returnsValueIn(name);
          }
          String type =
              described.getString(3).toUpperCase(Locale.ROOT)
                  + (described.getString(4).contains(" unsigned") ? " UNSIGNED" : "");
          parameters.put(
              name,
              DeclaredType.of(
                  type.equals("VARCHAR") ? Types.VARCHAR : Types.OTHER,
                  type,
                  described.getInt(5),
                  described.getInt(6)));
        }
      }
    }
    return parameters;
  }
}
