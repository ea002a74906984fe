package io.ladle.engine.db.mysql;

import io.ladle.engine.db.Cutting;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.Source;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** InnoDB stores rows in the order of the primary key, and estimates a range by looking at it. */
final class MySqlCutting extends Cutting {
  static final String EXPLAIN = "EXPLAIN /*!80016 FORMAT=TRADITIONAL */ ";

  @Override
  public Access accessBy(Connection connection, Source source, List<DbColumn> key)
      throws SQLException {
    Query first =
        source
            .select(DbColumn.selections(key))
            .around(EXPLAIN, " ORDER BY " + DbColumn.names(key) + " LIMIT 1");
    try (Statement statement = first.execute(connection);
        ResultSet steps = statement.getResultSet()) {
      steps.next();
      String index = steps.getString("key");
      if (index == null
          || steps.getString("table").startsWith("<")
          || StringUtils.containsAny(steps.getString("Extra"), "filesort", "temporary")) {
        return Access.SCAN;
      }
      // Each chunk of a join may read the other tables whole.
      return index.equals("PRIMARY") && !steps.next() ? Access.CLUSTER : Access.INDEX;
    } catch (SQLException e) {
      // Explaining a view takes a right that reading it does not.
      return Access.SCAN;
    }
  }

  @Override
  public Query sample(Source source, List<DbColumn> key, long step) {
    return sampleAtRandom(source, key, step, "RAND()");
  }
}
