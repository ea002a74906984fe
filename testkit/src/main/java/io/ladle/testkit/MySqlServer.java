package io.ladle.testkit;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A private MySQL 8.4. */
public final class MySqlServer extends MySqlFamilyServer {
  private static @Nullable MySqlServer shared;

  private MySqlServer() throws IOException {
    super("mysql");
  }

  /** Starts a server; {@code options} are further mysqld options, which override the defaults. */
  public static MySqlServer start(String... options) throws IOException, InterruptedException {
    List<String> mysqld = List.of(MySqlInstallation.mysqld().toAbsolutePath().toString());
    MySqlServer server = new MySqlServer();
    server.initialize(
        server.onData(mysqld), "--initialize-insecure", "--innodb-flush-method=nosync");
    server.serve(
        server.serving(mysqld, "", "--mysqlx=OFF", "--collation-server=utf8mb4_0900_ai_ci"),
        options);
    return server;
  }

  /** Returns one server for all the tests of this JVM. */
  public static synchronized MySqlServer shared() throws IOException, InterruptedException {
    if (shared == null) {
      shared = start("--innodb-flush-log-at-trx-commit=0");
    }
    return shared;
  }
}
