package io.ladle.engine.transfer;

import io.ladle.engine.LadleException;
import io.ladle.engine.db.Dialect;
import io.ladle.engine.db.Session;
import io.ladle.engine.db.SqlErrors;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One SQL statement of the user's, run and committed. */
public final class Evaluation {
  /** Receives a query's result as it arrives. */
  public interface Table {
    /** {@code widths} are the driver's idea of each column's longest value. */
    void header(List<String> names, List<Integer> widths);

    void row(List<@Nullable String> values);
  }

  private Evaluation() {}

  /** Returns how many rows were changed, or nothing for a query. */
  static OptionalLong run(String sql, Table table, Run run) {
    try (Session session = run.database.connect()) {
      // Some statements, such as VACUUM, refuse to run inside a transaction.
      session.connection().setAutoCommit(true);
      try (Statement statement = session.connection().createStatement()) {
        if (!execute(statement, sql)) {
          return OptionalLong.of(statement.getUpdateCount());
        }
        try (ResultSet result = statement.getResultSet()) {
          deliver(result, table, run.dialect);
        }
        return OptionalLong.empty();
      }
    } catch (SQLException e) {
      throw SqlErrors.of("Cannot run the statement", e);
    }
  }

  private static boolean execute(Statement statement, String sql) throws SQLException {
    try {
      return statement.execute(sql);
    } catch (SQLException e) {
      if (!SqlErrors.isLostConnection(e)) {
        throw e;
      }
      throw new LadleException(
          LadleException.Kind.UNKNOWN_OUTCOME,
          "The statement was sent and not answered, so it may still take effect: "
              + SqlErrors.reason(e),
          null,
          e);
    }
  }

  private static void deliver(ResultSet result, Table table, Dialect dialect) throws SQLException {
    ResultSetMetaData columns = result.getMetaData();
    List<String> names = new ArrayList<>();
    List<Integer> widths = new ArrayList<>();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      names.add(columns.getColumnLabel(i));
      widths.add(dialect.displayWidth(columns, i));
    }
    table.header(names, widths);
    while (result.next()) {
      List<@Nullable String> values = new ArrayList<>();
      for (int i = 1; i <= names.size(); i++) {
        values.add(result.getString(i));
      }
      table.row(values);
    }
  }
}
