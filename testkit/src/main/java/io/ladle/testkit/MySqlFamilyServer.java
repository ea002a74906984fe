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

/** What MySQL and MariaDB share. The own connection of each database has root's rights. */
public abstract class MySqlFamilyServer extends PrivateServer {
  private final String scheme;

  MySqlFamilyServer(String scheme) throws IOException {
    super(scheme);
    this.scheme = scheme;
  }

  @Override
  public final TestDatabase newDatabase(String name) throws SQLException {
    try (Connection root = connectAsAdmin();
        Statement statement = root.createStatement()) {
      statement.execute(
          "CREATE DATABASE `%s`; GRANT ALL ON `%s`.* TO %s".formatted(name, name, USER));
    }
    return database(name);
  }

  @Override
  public final TestDatabase database(String name) throws SQLException {
    Connection root = connectAsAdmin();
    root.setCatalog(name);
    return new TestDatabase(url(name), USER, password(), root);
  }

  private String url(String database) {
    return "jdbc:" + scheme + "://127.0.0.1:" + port() + "/" + database;
  }

  @Override
  final Connection connectAsAdmin() throws SQLException {
    return DriverManager.getConnection(url("") + "?allowMultiQueries=true", "root", adminPassword);
  }

  /** Returns a command that runs one of the server's programs on this server's data. */
  final List<String> onData(List<String> program) {
    List<String> command = new ArrayList<>(program);
    command.addAll(List.of("--no-defaults", "--datadir=" + home.resolve("data")));
    if (Machine.isRoot()) {
      command.add("--user=root");
    }
    return command;
  }

  /** Returns the command that serves; {@code setUp} is SQL to run first, a statement a line. */
  final List<String> serving(List<String> program, String setUp, String... options)
      throws IOException {
    // Set before the port opens, so that no other user of the machine finds root without one.
    Path accounts =
        Files.writeString(
            home.resolve("accounts.sql"),
            "%sALTER USER root@localhost IDENTIFIED BY '%s';\nCREATE USER IF NOT EXISTS %s IDENTIFIED BY '%s';\n"
                .formatted(setUp, adminPassword, USER, password()));
    List<String> command = onData(program);
    command.addAll(
        List.of(
            "--init-file=" + accounts,
            "--bind-address=127.0.0.1",
            "--port=" + port(),
            "--socket=" + home.resolve("socket"),
            "--skip-log-bin",
            "--character-set-server=utf8mb4",
            "--default-time-zone=+00:00"));
    command.addAll(List.of(options));
    return command;
  }
}
