package io.ladle.sandbox.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ladle.testkit.MySqlServer;
import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.UUID;
import org.h2.tools.Server;

/** Serves the sample tables on loopback. */
public final class DatabaseServer {
  private static final String NAME = "shop";

  private DatabaseServer() {}

  /** Takes {@code H2} or {@code MYSQL}, and the file to write the URL, user and password to. */
  public static void main(String[] args) throws IOException, InterruptedException, SQLException {
    try (TestDatabase database = args[0].equals("MYSQL") ? startMySql() : startH2();
        InputStream sample =
            requireNonNull(DatabaseServer.class.getResourceAsStream("sample.sql"));
        Writer file = Files.newBufferedWriter(Path.of(args[1]))) {
      database.execute(new String(sample.readAllBytes(), UTF_8));
      Properties login = new Properties();
      login.setProperty("url", database.url());
      login.setProperty("user", database.user());
      login.setProperty("password", database.password());
      login.store(file, null);
    }
  }

  /** The user may also create databases whose names begin with the sample's. */
  private static TestDatabase startMySql() throws IOException, InterruptedException, SQLException {
    TestDatabase database = MySqlServer.start().newDatabase(NAME);
    database.execute("GRANT ALL ON `" + NAME + "\\_%`.* TO " + database.user());
    return database;
  }

  private static TestDatabase startH2() throws SQLException {
    System.setProperty("h2.bindAddress", "127.0.0.1");
    int port = Server.createTcpServer("-tcpPort", "0").start().getPort();
    String password = "pw-" + UUID.randomUUID();
    // Lower-case names, as in MySQL, so that one workflow serves both.
    String embedded = "jdbc:h2:mem:" + NAME + ";DB_CLOSE_DELAY=-1;DATABASE_TO_LOWER=TRUE";
    return new TestDatabase(
        "jdbc:h2:tcp://127.0.0.1:" + port + "/mem:" + NAME,
        MySqlServer.USER,
        password,
        DriverManager.getConnection(embedded, MySqlServer.USER, password));
  }
}
