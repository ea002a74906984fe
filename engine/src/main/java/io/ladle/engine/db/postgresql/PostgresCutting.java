package io.ladle.engine.db.postgresql;

import io.ladle.engine.db.Cutting;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.Source;
import io.ladle.engine.db.Table;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** From version 14, PostgreSQL reads a range of a table's pages without touching the others. */
final class PostgresCutting extends Cutting {
  @Override
  public List<Query> pageRanges(Connection connection, Source source, int count)
      throws SQLException {
    long pages =
        source.table().isPresent() && connection.getMetaData().getDatabaseMajorVersion() >= 14
            ? pagesOf(connection, source.table().get())
            : 0;
    List<Query> ranges = new ArrayList<>();
    for (int i = 0; pages >= count && i < count; i++) {
      // Closed even at the end: the planner takes an open range for most of the table.
      long end = i + 1 < count ? pages * (i + 1) / count : 0xffff_ffffL;
      ranges.add(new Query("ctid >= '(" + pages * i / count + ",0)' AND ctid < '(" + end + ",0)'"));
    }
    return ranges;
  }

  /** Each partition has pages of its own. A view or a foreign table has none. */
  private static long pagesOf(Connection connection, Table table) throws SQLException {
    String sql =
        String.format(
            "WITH RECURSIVE tree(id) AS (SELECT CAST(CAST(%1$s AS regclass) AS oid)"
                + " UNION SELECT inhrelid FROM pg_inherits JOIN tree ON inhparent = id)"
                + " SELECT max(pg_relation_size(id)) / CAST(current_setting('block_size') AS int)"
                + " FROM tree JOIN pg_class c ON c.oid = id LEFT JOIN pg_am a ON a.oid = relam"
                + " HAVING bool_and(relkind = 'p' OR amname IS NOT DISTINCT FROM 'heap')"
                + " AND has_table_privilege(%1$s, 'SELECT')",
            PostgresType.quote(table.quotedName()));
    return new Query(sql).strings(connection).stream().mapToLong(Long::parseLong).sum();
  }

  @Override
  public Query sample(Source source, List<DbColumn> key, long step) {
    return sampleAtRandom(source, key, step, "random()");
  }
}
