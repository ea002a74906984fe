package io.ladle.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * A private HiveServer2 with its warehouse on the local file system. It takes any login. The caller
 * has Hive's JDBC driver on its class path, and is built after {@code sandbox/hive}.
 */
public final class HiveServer extends PrivateServer {
  private static @Nullable HiveServer shared;

  private HiveServer() throws IOException {
    super("hive");
  }

  /** Starts a server whose JVM is in {@code zone}. */
  public static HiveServer start(ZoneId zone) throws IOException, InterruptedException {
    var java = HiveInstallation.java();
    HiveServer server = new HiveServer();
    Runtime.getRuntime().addShutdownHook(new Thread(server::close));
    server.serve(
        java,
        "-Duser.timezone=" + zone.getId(),
        "-Djava.io.tmpdir=" + server.home,
        "-Dhive.exec.scratchdir=" + server.home.resolve("scratch"),
        "-Dhive.metastore.warehouse.dir=" + Files.createDirectory(server.warehouse()),
        "-Dhive.server2.enable.doAs=false",
        "-Dhive.server2.thrift.port=" + server.port(),
        "io.ladle.sandbox.hive.HiveMain");
    return server;
  }

  /** Returns one server for all the tests of this JVM, in a zone that is not theirs or UTC. */
  public static synchronized HiveServer shared() throws IOException, InterruptedException {
    if (shared == null) {
      shared = start(ZoneId.of("America/Los_Angeles"));
    }
    return shared;
  }

  /** Returns the JDBC URL of the database {@code default}. */
  public String url() {
    return url("default");
  }

  public Path warehouse() {
    return home.resolve("warehouse");
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(url());
  }

  /** Returns the version that the server reports, such as {@code 4.0.1}. */
  public String version() throws SQLException {
    try (Connection connection = connect()) {
      return connection.getMetaData().getDatabaseProductVersion();
    }
  }

  /** Its connection takes one statement at a time. */
  @Override
  public TestDatabase newDatabase(String name) throws SQLException {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute("CREATE DATABASE `" + name + "`");
    }
    return database(name);
  }

  @Override
  public TestDatabase database(String name) throws SQLException {
    Connection connection = connect();
    connection.setSchema(name);
    return new TestDatabase(url(name), USER, password(), connection);
  }

  @Override
  Connection connectAsAdmin() throws SQLException {
    return connect();
  }

  private String url(String database) {
    return "jdbc:hive2://127.0.0.1:" + port() + "/" + database;
  }
}
