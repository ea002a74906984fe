package io.ladle.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.DriverManager;
import org.junit.jupiter.api.Test;

class MySqlServerTest {
  @Test
  void servesMySql84OnLoopbackUntilClosed() throws Exception {
    ProcessHandle process;
    try (MySqlServer server = MySqlServer.start();
        TestDatabase db = server.newDatabase();
        var login = DriverManager.getConnection(db.url(), db.user(), db.password())) {
      process = server.process();
      assertThat(login.getMetaData().getDatabaseProductVersion()).startsWith("8.4.");
      assertThat(db.rows("SELECT @@bind_address")).containsExactly("127.0.0.1");
    }
    assertThat(process.isAlive()).isFalse();
  }
}
