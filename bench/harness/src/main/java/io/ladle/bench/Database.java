package io.ladle.bench;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import io.ladle.testkit.PrivateServer;
import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** A private server that every tool works against. It goes when the JVM ends. */
abstract sealed class Database permits MySqlDatabase, PostgresDatabase {
  /** Linux counts CPU time in these, whatever the kernel's own rate. */
  private static final Duration CLOCK_TICK = Duration.ofMillis(10);

  final TestDatabase schema;
  final boolean tls;
  private final PrivateServer server;
  private final Path passwordFile;

  Database(PrivateServer server, Workspace workspace, boolean tls)
      throws IOException, SQLException {
    this.server = server;
    this.tls = tls;
    schema = server.newDatabase("tpch");
    passwordFile = Files.writeString(workspace.newFolder().resolve("password"), server.password());
  }

  /** Returns the URL; {@code driverOptions} are {@code name=value}. */
  final String url(List<String> driverOptions) {
    return schema.url() + "?" + String.join("&", Iterables.concat(tlsOptions(), driverOptions));
  }

  abstract List<String> tlsOptions();

  /** Returns the fetch size with which the driver does not hold a whole result in memory. */
  abstract int streamingFetchSize();

  /** Returns the driver's option that makes one statement of a batch of inserts. */
  abstract String batchRewriting();

  abstract void create(Table table) throws SQLException;

  /** Fills a table, and leaves the server nothing to do for it later, on some tool's time. */
  abstract void load(Table table, Path file) throws IOException, SQLException;

  final String user() {
    return schema.user();
  }

  final Path passwordFile() {
    return passwordFile;
  }

  /** Returns Sqoop's flags for logging in. */
  final List<String> loginFlags(List<String> driverOptions) {
    return List.of(
        "--connect",
        url(driverOptions),
        "--username",
        user(),
        "--password-file",
        "file:" + passwordFile);
  }

  final String version() throws SQLException {
    DatabaseMetaData metadata = schema.connection().getMetaData();
    return metadata.getDatabaseProductName()
        + " "
        + metadata.getDatabaseProductVersion().replaceFirst(" .*", "");
  }

  /** Returns all the CPU time that the server has used so far, in children that have ended too. */
  final Duration cpu() throws IOException {
    String status = Files.readString(Path.of("/proc/" + server.process().pid() + "/stat"));
    List<String> fields =
        Splitter.on(' ').splitToList(status.substring(status.lastIndexOf(')') + 2));
    long ticks = fields.subList(11, 15).stream().mapToLong(Long::parseLong).sum();
    return server
        .process()
        .descendants()
        .flatMap(child -> child.info().totalCpuDuration().stream())
        .reduce(CLOCK_TICK.multipliedBy(ticks), Duration::plus);
  }

  final String greatestKey(Table table) throws SQLException {
    return schema.rows("SELECT MAX(%s) FROM %s".formatted(table.key(), table.name())).get(0);
  }

  final void drop(Table table) throws SQLException {
    schema.execute("DROP TABLE " + table.name());
  }

  final RowDigest digest(Table table) throws SQLException {
    // PostgreSQL's driver streams only inside a transaction.
    schema.connection().setAutoCommit(false);
    try {
      return RowDigest.ofTable(schema.connection(), table, streamingFetchSize());
    } finally {
      schema.connection().setAutoCommit(true);
    }
  }
}
