package io.ladle.bench;

import io.ladle.testkit.MySqlServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** MySQL 8.4, with room in its buffer pool and its redo log for all the data. */
final class MySqlDatabase extends Database {
  MySqlDatabase(Workspace workspace, long megabytes, boolean tls)
      throws IOException, InterruptedException, SQLException {
    super(
        MySqlServer.start(
            "--innodb-buffer-pool-size=" + megabytes + "M",
            "--innodb-redo-log-capacity=" + megabytes + "M",
            "--require-secure-transport=" + (tls ? "ON" : "OFF"),
            "--secure-file-priv=" + workspace.root()),
        workspace,
        tls);
    // mysqlimport, which Sqoop's --direct runs, sets a restricted session variable.
    schema.execute("GRANT SESSION_VARIABLES_ADMIN ON *.* TO " + schema.user());
  }

  String sslMode() {
    return tls ? "REQUIRED" : "DISABLED";
  }

  @Override
  List<String> tlsOptions() {
    return List.of("sslMode=" + sslMode(), "allowPublicKeyRetrieval=true");
  }

  @Override
  int streamingFetchSize() {
    return Integer.MIN_VALUE;
  }

  @Override
  String batchRewriting() {
    return "rewriteBatchedStatements=true";
  }

  void allowLocalInfile(boolean allowed) throws SQLException {
    schema.execute("SET GLOBAL local_infile = " + allowed);
  }

  @Override
  void create(Table table) throws SQLException {
    schema.execute(Lineitem.createStatement(table));
  }

  @Override
  void load(Table table, Path file) throws SQLException {
    schema.update(
        "LOAD DATA INFILE ? INTO TABLE " + table.name() + " FIELDS TERMINATED BY ?",
        file.toString(),
        String.valueOf(Lineitem.DELIMITER));
    schema.execute("ANALYZE TABLE " + table.name());
    schema.execute("FLUSH TABLES " + table.name() + " FOR EXPORT");
    schema.execute("UNLOCK TABLES");
  }
}
