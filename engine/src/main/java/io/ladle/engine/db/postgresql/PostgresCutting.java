package io.ladle.engine.db.postgresql;

import io.ladle.engine.db.Cutting;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.Source;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** From version 14, PostgreSQL reads a range of a table's pages without touching the others. */
final class PostgresCutting extends Cutting {
  @Override
  public List<Query> pageRanges(Connection connection, Source source, int count)
      throws SQLException {
    if (!source.table().isPresent() || connection.getMetaData().getDatabaseMajorVersion() < 14) {
      return Collections.emptyList();
    }
    // Each partition has pages of its own. A view or a foreign table has none.
    String sql =
        "WITH RECURSIVE tree(id) AS (SELECT CAST(CAST(%1$s AS regclass) AS oid)"
            + " UNION SELECT inhrelid FROM pg_inherits JOIN tree ON inhparent = id)"
            + " SELECT max(pg_relation_size(id)) / CAST(current_setting('block_size') AS int)"
            + " FROM tree JOIN pg_class c ON c.oid = id LEFT JOIN pg_am a ON a.oid = relam"
            + " HAVING bool_and(relkind = 'p' OR amname IS NOT DISTINCT FROM 'heap')"
            + " AND has_table_privilege(%1$s, 'SELECT')";
    long pages =
        new Query(String.format(sql, PostgresType.quote(source.table().get().quotedName())))
            .strings(connection).stream().mapToLong(Long::parseLong).sum();
    List<Query> ranges = new ArrayList<>();
    for (int i = 0; pages >= count && i < count; i++) {
      ranges.add(
          new Query(
              String.format(Locale.ROOT, "ctid >= '(%d,0)'", pages * i / count)
                  // Closed even at the end: the planner takes an open range for most of the table.
                  + String.format(
                      Locale.ROOT,
                      " AND ctid < '(%d,0)'",
                      i + 1 < count ? pages * (i + 1) / count : 0xffff_ffffL)));
    }
    return ranges;
  }

  @Override
  public Query sample(Source source, List<DbColumn> key, long step) {
    return sampleAtRandom(source, key, step, "random()");
  }
}
