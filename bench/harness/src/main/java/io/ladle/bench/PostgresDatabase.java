package io.ladle.bench;

import io.ladle.testkit.PostgresServer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.postgresql.PGConnection;

/** PostgreSQL, with room in its buffers and its log for all the data. It is never behind TLS. */
final class PostgresDatabase extends Database {
  PostgresDatabase(Workspace workspace, long megabytes)
      throws IOException, InterruptedException, SQLException {
    super(
        PostgresServer.start(
            "--shared-buffers=" + megabytes + "MB",
            "--max-wal-size=" + 2 * megabytes + "MB",
            "--autovacuum=off"),
        workspace,
        false);
  }

  @Override
  List<String> tlsOptions() {
    return List.of("sslmode=disable");
  }

  @Override
  int streamingFetchSize() {
    return 10_000;
  }

  @Override
  String batchRewriting() {
    return "reWriteBatchedInserts=true";
  }

  @Override
  void create(Table table) throws SQLException {
    // Its CHAR pads, which would give the tools other text than MySQL's does.
    schema.execute(Lineitem.createStatement(table).replace(" CHAR(", " VARCHAR("));
  }

  @Override
  void load(Table table, Path file) throws IOException, SQLException {
    try (InputStream rows = Files.newInputStream(file)) {
      schema
          .connection()
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyIn(
              "COPY %s FROM STDIN (DELIMITER '%s')".formatted(table.name(), Lineitem.DELIMITER),
              rows);
    }
    schema.execute("VACUUM (FREEZE, ANALYZE) " + table.name());
    schema.execute("RESET ROLE; CHECKPOINT; SET ROLE " + user());
  }
}
