package io.ladle.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PrivateServerTest {
  @Test
  void servesMySql84() throws Exception {
    assertServesOnLoopbackUntilClosed(MySqlServer.start(), "8.4.", "root", "SELECT @@bind_address");
  }

  @Test
  void servesMariaDb() throws Exception {
    assertServesOnLoopbackUntilClosed(
        MariaDbServer.start(), "MariaDB", "root", "SELECT @@bind_address");
  }

  @Test
  void servesPostgres() throws Exception {
    assertServesOnLoopbackUntilClosed(
        PostgresServer.start(), "PostgreSQL", "postgres", "SHOW listen_addresses");
  }

  private static void assertServesOnLoopbackUntilClosed(
      PrivateServer server, String version, String admin, String addressQuery) throws Exception {
    List<ProcessHandle> processes;
    try (server;
        TestDatabase db = server.newDatabase();
        var login = DriverManager.getConnection(db.url(), db.user(), db.password())) {
      processes =
          Stream.concat(Stream.of(server.process()), server.process().descendants()).toList();
      assertThat(login.isValid(0)).isTrue();
      assertThat(db.rows("SELECT version()")).singleElement().asString().contains(version);
      assertThat(db.rows(addressQuery)).containsExactly("127.0.0.1");
      assertThatThrownBy(() -> DriverManager.getConnection(db.url(), admin, ""))
          .isInstanceOf(SQLException.class);
    }
    assertThat(processes).noneMatch(ProcessHandle::isAlive);
    assertThat(server.home).doesNotExist();
  }
}
