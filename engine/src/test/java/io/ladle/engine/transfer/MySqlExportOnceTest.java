package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.LadleException;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.engine.state.StateStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MySqlExportOnceTest extends ExportOnceContract {
  @Override
  void alterInsertedText() throws SQLException {
    db.execute("CREATE TRIGGER alters BEFORE INSERT ON t FOR EACH ROW SET NEW.s = 'altered'");
  }

  @Override
  void createProcedure() throws SQLException {
    db.execute("CREATE PROCEDURE add_id(n INT) INSERT INTO t VALUES (n)");
  }

  @Override
  void createAccount(String name, String rights) throws SQLException {
    db.execute(
        "CREATE USER %1$s IDENTIFIED BY 'x'; GRANT %2$s ON t TO %1$s".formatted(name, rights));
  }

  @ParameterizedTest
  @CsvSource({"true, true", "true, false", "false, true", "false, false"})
  void anUnansweredCommitBlocksEveryRerunUntilItIsResolved(boolean hasName, boolean delivered)
      throws Exception {
    db.execute("CREATE TABLE t (id INT)");
    try (CommitRelay relay = new CommitRelay(db)) {
      db = relay.database();
      ExportPlan.Builder plan = exporting("t", "1\n");
      relay.breakCommit(delivered, false);
      LadleException unanswered = refusal(hasName ? named(plan) : plan);
      assertThat(unanswered.kind()).isEqualTo(LadleException.Kind.UNKNOWN_OUTCOME);
      Path more = Files.writeString(out.resolve("more"), "2\n");
      assertThat(refusal(plan).kind()).isEqualTo(LadleException.Kind.UNKNOWN_OUTCOME);
      Files.delete(more);
      assertThat(count()).isEqualTo(delivered ? 1 : 0);

      resolve(refusal(plan), delivered ? StateStore.COMMITTED : StateStore.NOT_COMMITTED);
      assertThat(run(plan).rows()).isEqualTo(1);
      assertThat(count()).isEqualTo(1);
      run(plan);
      assertThat(count()).isEqualTo(hasName ? 1 : 2);
    }
  }

  @Test
  void aCommitThatFailedLeavesThoseBeforeItOnRecord() throws Exception {
    db.execute("CREATE TABLE t (id INT, CONSTRAINT picky CHECK (id <> 3))");
    try (CommitRelay relay = new CommitRelay(db)) {
      db = relay.database();
      ExportPlan.Builder plan = exporting("t", "1\n2\n3\n4\n5\n").commitInterval(2);
      refusal(plan);
      db.execute("ALTER TABLE t DROP CONSTRAINT picky");
      relay.breakCommit(false, false);
      resolve(refusal(plan), StateStore.NOT_COMMITTED);
      run(plan);
      assertThat(db.rows("SELECT * FROM t")).containsExactly("1", "2", "3", "4", "5");
    }
  }
}
