package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.LadleException;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.testkit.PostgresServer;
import io.ladle.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresExportOnceTest extends ExportOnceContract {
  @Override
  TestDatabase newDatabase() throws Exception {
    return PostgresServer.shared().newDatabase();
  }

  @Override
  void alterInsertedText() throws SQLException {
    db.execute(
        """
        CREATE FUNCTION alters() RETURNS trigger LANGUAGE plpgsql
          AS 'BEGIN NEW.s = ''altered''; RETURN NEW; END';
        CREATE TRIGGER alters BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION alters()
        """);
  }

  @Override
  void createProcedure() throws SQLException {
    db.execute("CREATE PROCEDURE add_id(n int) LANGUAGE sql AS 'INSERT INTO t VALUES (n)'");
  }

  @Override
  void createAccount(String name, String rights) throws SQLException {
    db.execute(
        "RESET ROLE; CREATE USER %1$s PASSWORD 'x'; GRANT %2$s ON t TO %1$s"
            .formatted(name, rights));
  }

  @Test
  void theServerIsAskedAtOnceAboutAnUnansweredCommit() throws Exception {
    db.execute("CREATE TABLE t (id int)");
    try (CommitRelay relay = new CommitRelay(db)) {
      db = relay.database();
      relay.breakCommit(false, false);
      assertThat(refusal(exporting("t", "1\n")).kind()).isEqualTo(LadleException.Kind.RETRYABLE);
      relay.breakCommit(true, false);
      assertThat(notesOf(exporting("t"))).singleElement().asString().contains("had completed");
    }
    assertThat(count()).isEqualTo(1);
    assertThat(records()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRerunAsksIfTheServerWasOutOfReach(boolean delivered) throws Exception {
    db.execute("CREATE TABLE t (id int)");
    try (CommitRelay relay = new CommitRelay(db)) {
      db = relay.database();
      relay.breakCommit(delivered, true);
      assertThat(refusal(exporting("t", "1\n")).kind())
          .isEqualTo(LadleException.Kind.UNKNOWN_OUTCOME);
      relay.mend();
      assertThat(run(exporting("t")).rows()).isEqualTo(1);
    }
    assertThat(count()).isEqualTo(1);
    assertThat(records()).isEmpty();
  }

  @Test
  void aNumberThatACrashMayHaveHandedOnProvesNoCommit() throws Exception {
    db.execute("CREATE TABLE t (id int)");
    try (CommitRelay relay = new CommitRelay(db)) {
      db = relay.database();
      relay.breakCommit(true, true);
      refusal(exporting("t", "1\n"));
      relay.mend();
      // As recovery from a crash does.
      db.execute("RESET ROLE; SELECT pg_stat_reset_shared('bgwriter')");
      assertThat(refusal(exporting("t")).kind()).isEqualTo(LadleException.Kind.UNKNOWN_OUTCOME);
    }
    assertThat(count()).isEqualTo(1);
  }

  @Test
  void rowsThatAPolicyHidesAreNotTakenForDeleted() throws Exception {
    db.execute(
        """
      CREATE TABLE t (id int PRIMARY KEY DEFAULT random() * 1e9, n int);
      ALTER TABLE t ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
      CREATE POLICY blind ON t FOR INSERT WITH CHECK (true)
      """);
    ExportPlan.Builder plan = named(exporting("t", "1\n").columns(List.of("n")));
    run(plan);
    run(plan);
    db.execute("RESET ROLE");
    assertThat(count()).isEqualTo(1);
  }
}
