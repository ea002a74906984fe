package io.ladle.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A private PostgreSQL. The own connection of each database acts as {@link #USER}, who so owns what
 * it creates; {@code RESET ROLE} makes it a superuser.
 */
public final class PostgresServer extends PrivateServer {
  private static final String ADMIN = "postgres";

  /** PostgreSQL refuses to run as root, which gives its place to the user "nobody". */
  private static final int NOBODY = 65_534;

  private static @Nullable PostgresServer shared;

  private PostgresServer() throws IOException {
    super("postgresql");
  }

  /** Starts a server; {@code options} such as {@code --fsync=off} override the defaults. */
  public static PostgresServer start(String... options)
      throws IOException, InterruptedException, SQLException {
    Path postgres = PostgresInstallation.postgres();
    PostgresServer server = new PostgresServer();
    server.launch(postgres, options);
    return server;
  }

  /** Returns one server for all the tests of this JVM. */
  public static synchronized PostgresServer shared()
      throws IOException, InterruptedException, SQLException {
    if (shared == null) {
      shared = start("--fsync=off", "--wal-level=minimal", "--max-wal-senders=0");
    }
    return shared;
  }

  private void launch(Path postgres, String... options)
      throws IOException, InterruptedException, SQLException {
    Path passwordFile = Files.writeString(home.resolve("password"), adminPassword);
    if (Machine.isRoot()) {
      Files.setAttribute(passwordFile, "unix:uid", NOBODY);
      Files.setAttribute(home, "unix:uid", NOBODY);
    }
    initialize(
        onData(postgres.resolveSibling("initdb")),
        "--username=" + ADMIN,
        "--pwfile=" + passwordFile,
        "--auth=scram-sha-256",
        "--encoding=UTF8",
        "--no-locale",
        "--no-sync");
    List<String> command = onData(postgres);
    command.addAll(
        List.of(
            "--listen-addresses=127.0.0.1",
            "--port=" + port(),
            "--unix-socket-directories=",
            "--timezone=UTC",
            "--log-timezone=UTC"));
    serve(command, options);
    administer("CREATE USER %s PASSWORD '%s'".formatted(USER, password()));
  }

  private List<String> onData(Path program) {
    List<String> command = new ArrayList<>();
    if (Machine.isRoot()) {
      command.addAll(
          List.of("setpriv", "--reuid=" + NOBODY, "--regid=" + NOBODY, "--clear-groups"));
    }
    command.addAll(List.of(program.toString(), "-D", home.resolve("data").toString()));
    return command;
  }

  @Override
  public TestDatabase newDatabase(String name) throws SQLException {
    administer("CREATE DATABASE \"%s\" OWNER %s".formatted(name, USER));
    return database(name);
  }

  @Override
  public TestDatabase database(String name) throws SQLException {
    TestDatabase database = new TestDatabase(url(name), USER, password(), connectTo(name));
    // The driver starts each session in the JVM's zone.
    database.execute("SET TIME ZONE 'UTC'; SET ROLE " + USER);
    return database;
  }

  private void administer(String sql) throws SQLException {
    try (Connection admin = connectAsAdmin();
        Statement statement = admin.createStatement()) {
      statement.execute(sql);
    }
  }

  private String url(String database) {
    return "jdbc:postgresql://127.0.0.1:" + port() + "/" + database;
  }

  @Override
  Connection connectAsAdmin() throws SQLException {
    return connectTo("postgres");
  }

  private Connection connectTo(String database) throws SQLException {
    return DriverManager.getConnection(url(database), ADMIN, adminPassword);
  }

  /** On SIGQUIT it takes its children and its shared memory along. Java cannot send that signal. */
  @Override
  void kill(Process server) throws IOException {
    new ProcessBuilder("sh", "-c", "kill -QUIT " + server.pid()).start().onExit().join();
  }
}
