package io.ladle.engine.db.postgresql;

import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.db.Destination;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.Spellings;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Types;

/** Lets the server spell every type that travels as text but is none, such as jsonb or an array. */
final class PostgresSpellings {
  private PostgresSpellings() {}

  static Spellings of(Connection connection, Destination destination) throws SQLException {
    Spellings spellings = new Spellings(destination);
    for (int index : destination.written()) {
      Column column = destination.columns().get(index).column();
      if (column.type() == DataType.TEXT && column.jdbcType() != Types.VARCHAR) {
        String sql =
            String.format(
                "SELECT format_type(atttypid, atttypmod) FROM pg_attribute"
                    + " WHERE attrelid = CAST(%s AS regclass) AND attname = %s",
                PostgresType.quote(destination.table().quotedName()),
                PostgresType.quote(column.name()));
        spellings.cast(index, new Query(sql).strings(connection).get(0));
      }
    }
    return spellings;
  }
}
