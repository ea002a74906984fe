package io.ladle.engine.db.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.batch.Column;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Destination;
import io.ladle.engine.db.Spellings;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** The types whose values MySQL or MariaDB show in another spelling than they were given. */
final class MySqlSpellings {
  private MySqlSpellings() {}

  static Spellings of(Connection connection, Destination destination) throws SQLException {
    Spellings spellings = new Spellings(destination);
    declarations(connection, destination)
        .forEach(
            (column, type) -> {
              if (MemberCheck.hasMembers(type)) {
                spellings.fold(column, MySqlSpellings::members);
              } else if (type.startsWith("binary(")) {
                spellings.ignorePadding(column, '\0');
              } else if (type.matches("json|uuid|inet[46]")) {
                spellings.cast(column, type);
              }
            });
    return spellings;
  }

  /** Returns the declared type, such as {@code enum('a','b')}, of each column of a batch. */
  static Map<Integer, String> declarations(Connection connection, Destination destination)
      throws SQLException {
    List<String> names = Column.names(DbColumn.columns(destination.columns()));
    Map<Integer, String> declarations = new HashMap<>();
    try (Statement statement = connection.createStatement();
        ResultSet columns =
            statement.executeQuery("SHOW COLUMNS FROM " + destination.table().quotedName())) {
      while (columns.next()) {
        int index = names.indexOf(columns.getString("Field"));
        if (index >= 0) {
          declarations.put(index, columns.getString("Type"));
        }
      }
    }
    return declarations;
  }

  /** The server shows members as they were declared, and in that order. */
  private static byte[] members(byte[] value) {
    return Arrays.stream(StringUtils.split(new String(value, UTF_8).toLowerCase(Locale.ROOT), ','))
        .map(String::trim)
        .sorted()
        .distinct()
        .collect(Collectors.joining(","))
        .getBytes(UTF_8);
  }
}
