package io.ladle.testkit;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One database: the login that Ladle is given, and a connection of its own for setting up and
 * checking.
 */
public record TestDatabase(String url, String user, String password, Connection connection)
    implements AutoCloseable {

  /** Creates an empty H2 database in this JVM. The caller has H2 on its class path. */
  public static TestDatabase h2() throws SQLException {
    String url = "jdbc:h2:mem:" + UUID.randomUUID();
    String password = "pw-" + UUID.randomUUID();
    return new TestDatabase(
        url, "etl", password, DriverManager.getConnection(url, "etl", password));
  }

  /** Creates an empty DuckDB that downloads nothing. The caller has DuckDB on its class path. */
  public static TestDatabase duckDb() throws SQLException {
    String url = "jdbc:duckdb:;autoinstall_known_extensions=false;autoload_known_extensions=false";
    return new TestDatabase(url, "", "", DriverManager.getConnection(url));
  }

  /** Returns the same database under another URL, such as one with parameters. */
  public TestDatabase at(String otherUrl) {
    return new TestDatabase(otherUrl, user, password, connection);
  }

  /** Runs one or more statements, separated by semicolons. */
  public void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  public void update(String sql, @Nullable Object... parameters) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      statement.executeUpdate();
    }
  }

  /** Returns each row as its values joined by {@code |}, with NULL as {@code <null>}. */
  public List<String> rows(String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          String value = result.getString(i);
          row.add(value == null ? "<null>" : value);
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  @Override
  public String toString() {
    return url;
  }
}
