package io.ladle.bench;

import io.ladle.testkit.MySqlServer;
import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** The private MySQL that every tool works against. It goes when the JVM ends. */
final class Database {
  private final MySqlServer server;
  private final TestDatabase schema;
  private final Path passwordFile;
  private final boolean tls;

  Database(Workspace workspace, double scale, boolean tls)
      throws IOException, InterruptedException, SQLException {
    // Scale 1 takes under 1 GB in InnoDB, and an export a quarter of that again.
    long megabytes = 256 + Math.round(2048 * scale);
    this.server =
        MySqlServer.start(
            "--innodb-buffer-pool-size=" + megabytes + "M",
            "--innodb-redo-log-capacity=" + megabytes + "M",
            "--require-secure-transport=" + (tls ? "ON" : "OFF"),
            "--secure-file-priv=" + workspace.root());
    this.schema = server.newDatabase("tpch");
    this.passwordFile = Files.writeString(workspace.root().resolve("password"), server.password());
    this.tls = tls;
    // mysqlimport, which Sqoop's --direct runs, sets a restricted session variable.
    schema.execute("GRANT SESSION_VARIABLES_ADMIN ON *.* TO " + schema.user());
  }

  String sslMode() {
    return tls ? "REQUIRED" : "DISABLED";
  }

  /** Returns Sqoop's flags for logging in; {@code driverOptions} are {@code name=value}. */
  List<String> loginFlags(List<String> driverOptions) {
    StringBuilder url = new StringBuilder(schema.url());
    url.append("?sslMode=").append(sslMode()).append("&allowPublicKeyRetrieval=true");
    driverOptions.forEach(option -> url.append('&').append(option));
    return List.of(
        "--connect",
        url.toString(),
        "--username",
        schema.user(),
        "--password-file",
        "file:" + passwordFile);
  }

  String version() throws SQLException {
    return schema.rows("SELECT VERSION()").get(0);
  }

  /** Returns all the CPU time that the server has used so far. */
  Duration cpu() {
    return server.process().info().totalCpuDuration().orElseThrow();
  }

  void allowLocalInfile(boolean allowed) throws SQLException {
    schema.execute("SET GLOBAL local_infile = " + allowed);
  }

  void create(Table table) throws SQLException {
    schema.execute(Lineitem.createStatement(table));
  }

  void load(Table table, Path file) throws SQLException {
    schema.update(
        "LOAD DATA INFILE ? INTO TABLE " + table.name() + " FIELDS TERMINATED BY ?",
        file.toString(),
        String.valueOf(Lineitem.DELIMITER));
    schema.execute("ANALYZE TABLE " + table.name());
    // Writes the dirty pages now; the server would otherwise do it on some tool's time.
    schema.execute("FLUSH TABLES " + table.name() + " FOR EXPORT");
    schema.execute("UNLOCK TABLES");
  }

  void drop(Table table) throws SQLException {
    schema.execute("DROP TABLE " + table.name());
  }

  RowDigest digest(Table table) throws SQLException {
    return RowDigest.ofTable(schema.connection(), table);
  }
}
