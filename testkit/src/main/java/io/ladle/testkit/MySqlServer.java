package io.ladle.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A private MySQL 8.4 on loopback. Its process and its files go when it or the JVM is closed. */
public final class MySqlServer implements AutoCloseable {
  /** The account that has every right on the databases made here, and none beyond them. */
  public static final String USER = "etl";

  private static final Duration START_LIMIT = Duration.ofMinutes(2);
  private static @Nullable MySqlServer shared;

  private final Path home = Files.createTempDirectory("ladle-mysql-");
  private final int port = Machine.freePort();
  private final String password = "pw-" + UUID.randomUUID();
  private final String rootPassword = UUID.randomUUID().toString();
  private final AtomicInteger databases = new AtomicInteger();
  private @Nullable Process process;
  private boolean closed;

  private MySqlServer() throws IOException {}

  /** Starts a server; {@code options} are further mysqld options, which override the defaults. */
  public static MySqlServer start(String... options) throws IOException, InterruptedException {
    Path mysqld = MySqlInstallation.mysqld();
    MySqlServer server = new MySqlServer();
    Runtime.getRuntime().addShutdownHook(new Thread(server::close));
    server.launch(mysqld, List.of(options));
    return server;
  }

  /** Returns one server for all the tests of this JVM. */
  public static synchronized MySqlServer shared() throws IOException, InterruptedException {
    if (shared == null) {
      shared = start("--innodb-flush-log-at-trx-commit=0");
    }
    return shared;
  }

  public int port() {
    return port;
  }

  /** Returns the password of {@link #USER}. */
  public String password() {
    return password;
  }

  public ProcessHandle process() {
    if (process == null) {
      throw new IllegalStateException("MySQL has not started");
    }
    return process.toHandle();
  }

  /** Creates an empty database for {@link #USER}. Its own connection has root's rights. */
  public TestDatabase newDatabase() throws SQLException {
    return newDatabase("db" + databases.incrementAndGet());
  }

  public TestDatabase newDatabase(String name) throws SQLException {
    Connection root = connectAsRoot();
    try (Statement statement = root.createStatement()) {
      statement.execute(
          "CREATE DATABASE `%s`; GRANT ALL ON `%s`.* TO %s".formatted(name, name, USER));
    }
    root.setCatalog(name);
    return new TestDatabase(url(name), USER, password, root);
  }

  private String url(String database) {
    return "jdbc:mysql://127.0.0.1:" + port + "/" + database;
  }

  private Connection connectAsRoot() throws SQLException {
    return DriverManager.getConnection(url("") + "?allowMultiQueries=true", "root", rootPassword);
  }

  private void launch(Path mysqld, List<String> options) throws IOException, InterruptedException {
    List<String> common = new ArrayList<>();
    common.addAll(List.of(mysqld.toString(), "--no-defaults", "--datadir=" + home.resolve("data")));
    if (System.getProperty("user.name").equals("root")) {
      common.add("--user=root");
    }
    if (spawn(common, List.of("--initialize-insecure", "--innodb-flush-method=nosync")).waitFor()
        != 0) {
      throw failure("MySQL could not create its data folder");
    }

    // Set before the port opens, so that no other user of the machine finds root without one.
    Path accounts =
        Files.writeString(
            home.resolve("accounts.sql"),
            "ALTER USER root@localhost IDENTIFIED BY '%s';\nCREATE USER %s IDENTIFIED BY '%s';\n"
                .formatted(rootPassword, USER, password));
    common.addAll(
        List.of(
            "--init-file=" + accounts,
            "--bind-address=127.0.0.1",
            "--port=" + port,
            "--socket=" + home.resolve("socket"),
            "--mysqlx=OFF",
            "--skip-log-bin",
            "--character-set-server=utf8mb4",
            "--collation-server=utf8mb4_0900_ai_ci",
            "--default-time-zone=+00:00"));
    awaitLogin(spawn(common, options));
  }

  private synchronized Process spawn(List<String> common, List<String> options) throws IOException {
    if (closed) {
      throw new IOException("MySQL was stopped while it started");
    }
    List<String> command = new ArrayList<>(common);
    command.addAll(options);
    process =
        new ProcessBuilder(command)
            .redirectErrorStream(true)
            .redirectOutput(home.resolve("mysqld.log").toFile())
            .start();
    return process;
  }

  private void awaitLogin(Process server) throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(START_LIMIT);
    while (true) {
      try {
        connectAsRoot().close();
        return;
      } catch (SQLException notYet) {
        if (!server.isAlive() || Instant.now().isAfter(deadline)) {
          throw failure("MySQL did not start (" + notYet.getMessage() + ")");
        }
        Thread.sleep(100);
      }
    }
  }

  private IOException failure(String what) throws IOException {
    return new IOException(what + ":\n" + Files.readString(home.resolve("mysqld.log")));
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (process != null) {
      process.destroyForcibly().onExit().join();
    }
    try {
      Machine.deleteTree(home);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
