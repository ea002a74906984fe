package io.ladle.engine.db.postgresql;

import io.ladle.engine.db.Query;
import io.ladle.engine.db.Snapshots;
import io.ladle.engine.db.Snapshots.Snapshot;
import io.ladle.engine.db.Source;
import io.ladle.engine.db.SqlErrors;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Collectors;

/** The coordinator exports a snapshot, which any connection can take while it stays open. */
final class PostgresSnapshots implements Snapshots {
  @Override
  public Snapshot share(Connection coordinator, List<Connection> readers, List<Source> sources)
      throws SQLException, Unavailable {
    try {
      coordinator.rollback();

      // First: to a snapshot from before a TRUNCATE or a rewrite, the table is empty.
      claim(coordinator, sources);
      String id = new Query("SELECT pg_export_snapshot()").strings(coordinator).get(0);
      Snapshot snapshot =
          new Snapshot() {
            @Override
            public boolean admitsMore() {
              return true;
            }

            @Override
            public void admit(Connection reader) throws SQLException {
              join(reader, id, sources);
            }
          };
      for (Connection reader : readers) {
        snapshot.admit(reader);
      }
      return snapshot;
    } catch (SQLException e) {
      coordinator.rollback();
      for (Connection reader : readers) {
        reader.rollback();
      }
      throw new Unavailable("the snapshot could not be shared (" + SqlErrors.reason(e) + ")");
    }
  }

  private static void join(Connection reader, String id, List<Source> sources) throws SQLException {
    reader.rollback();
    // The timeout is for a reader that queues behind DDL, which itself waits for the coordinator.

    new Query(
            "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET TRANSACTION SNAPSHOT "
                + PostgresType.quote(id)
                + ";  SET LOCAL lock_timeout = 500")
        .run(reader);
    claim(reader, sources);
    new Query("SET LOCAL lock_timeout TO DEFAULT").run(reader);
  }

  /** Planning a query takes the locks that reading it would, and they last with the transaction. */
  private static void claim(Connection connection, List<Source> sources) throws SQLException {
    new Query(
            sources.stream()
                .map(source -> source.select("1") + " LIMIT 0")
                .collect(Collectors.joining(";\n")))
        .run(connection);
  }
}
