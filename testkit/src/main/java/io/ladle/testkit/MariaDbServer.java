package io.ladle.testkit;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A private MariaDB. Its URLs are for MariaDB's own driver. */
public final class MariaDbServer extends MySqlFamilyServer {
  /** The installer leaves root with no password under each of the machine's names. */
  private static final String ONLY_ONE_ROOT =
      "DELETE FROM mysql.global_priv WHERE Host <> 'localhost' OR User = '';\nFLUSH PRIVILEGES;\n";

  private static @Nullable MariaDbServer shared;

  private MariaDbServer() throws IOException {
    super("mariadb");
  }

  /** Starts a server; {@code options} are further mariadbd options, which override the defaults. */
  public static MariaDbServer start(String... options) throws IOException, InterruptedException {
    MariaDbInstallation installation = MariaDbInstallation.find();
    MariaDbServer server = new MariaDbServer();
    String basedir = "--basedir=" + installation.base();
    server.initialize(
        server.onData(installation.installer()),
        basedir,
        "--auth-root-authentication-method=normal",
        "--skip-test-db",
        "--skip-name-resolve",
        "--innodb-flush-log-at-trx-commit=0",
        "--debug-no-sync");
    server.serve(
        server.serving(
            installation.server(), ONLY_ONE_ROOT, basedir, "--collation-server=utf8mb4_general_ci"),
        options);
    return server;
  }

  /** Returns one server for all the tests of this JVM. */
  public static synchronized MariaDbServer shared() throws IOException, InterruptedException {
    if (shared == null) {
      shared = start("--innodb-flush-log-at-trx-commit=0", "--debug-no-sync");
    }
    return shared;
  }
}
