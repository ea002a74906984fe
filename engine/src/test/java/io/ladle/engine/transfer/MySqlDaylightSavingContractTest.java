package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.plan.Login;
import io.ladle.testkit.TestDatabase;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The server's own zone is New York's, whose clocks show 01:30 twice on 2021-11-07. */
class MySqlDaylightSavingContractTest extends MySqlContractTest {
  @BeforeAll
  void moveServerToNewYork() throws Exception {
    try (TestDatabase admin = super.newDatabase()) {
      admin.execute(
          """
          INSERT INTO mysql.time_zone VALUES (1, 'N');
          INSERT INTO mysql.time_zone_name VALUES ('America/New_York', 1);
          INSERT INTO mysql.time_zone_transition_type
            VALUES (1, 0, -18000, 0, 'EST'), (1, 1, -14400, 1, 'EDT');
          INSERT INTO mysql.time_zone_transition VALUES
            (1, UNIX_TIMESTAMP('2021-03-14 07:00'), 1), (1, UNIX_TIMESTAMP('2021-11-07 06:00'), 0);
          SET GLOBAL time_zone = 'America/New_York'
          """);
    }
  }

  @AfterAll
  void moveServerBack() throws Exception {
    try (TestDatabase admin = super.newDatabase()) {
      admin.execute("SET GLOBAL time_zone = '+00:00'");
    }
  }

  @Override
  TestDatabase newDatabase() throws Exception {
    TestDatabase database = super.newDatabase();
    database.execute("SET time_zone = '+00:00'");
    return database;
  }

  private Login inServersZone() {
    return login().timeZone(Optional.of(Login.SERVER_ZONE)).build();
  }

  @Test
  void onlyUtcTellsTheRepeatedHoursApart() throws Exception {
    db.execute("CREATE TABLE t (at TIMESTAMP)");
    db.execute("INSERT INTO t VALUES ('2021-11-07 05:30'), ('2021-11-07 06:30')");
    assertThat(notesOf(importing("t").connections(1)))
        .singleElement()
        .asString()
        .contains("America/New_York");
    assertThat(text()).isEqualTo("2021-11-07 05:30:00.0\n2021-11-07 06:30:00.0\n");
    run(importing("t").login(inServersZone()));
    assertThat(text()).isEqualTo("2021-11-07 01:30:00.0\n".repeat(2));
  }

  @Test
  void aTimeThatTheClocksSkipIsRefused() throws Exception {
    db.execute("CREATE TABLE t (at TIMESTAMP NULL)");
    for (String mode : writeModes()) {
      db.execute(mode);
      assertThat(refusal(exporting("t", "2021-03-14 02:30:00\n").login(inServersZone())))
          .hasMessageContaining("line 1 of");
    }
  }

  @Test
  void splitsInTheRepeatedHourCoverEveryRowOnce() throws Exception {
    db.execute("CREATE TABLE t (id INT PRIMARY KEY, at TIMESTAMP(6), KEY (at))");
    fill("t", 60_000, "n, '2021-11-07 05:00' + INTERVAL n * 120000 MICROSECOND");
    for (Login login : List.of(login().build(), inServersZone())) {
      run(importing("t").login(login).columns(List.of("id")).splitBy("at"));
      assertEveryIdOnce(60_000);
    }
  }
}
