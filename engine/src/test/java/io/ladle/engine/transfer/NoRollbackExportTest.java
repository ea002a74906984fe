package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.testkit.MariaDbServer;
import io.ladle.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that cannot roll back: MySQL's MyISAM and MariaDB's Aria. */
class NoRollbackExportTest {
  @Nested
  class MyIsam extends Contract {
    @Override
    String withEngine(String table) {
      return table + " ENGINE = MyISAM";
    }
  }

  @Nested
  class Aria extends Contract {
    @Override
    TestDatabase newDatabase() throws Exception {
      return MariaDbServer.shared().newDatabase();
    }

    @Override
    String withEngine(String table) {
      return table + " ENGINE = Aria";
    }
  }

  abstract static class Contract extends TransferFixture {
    abstract String withEngine(String table);

    private void create(String columns) throws SQLException {
      db.execute(withEngine("CREATE TABLE t (" + columns + ")"));
    }

    @ParameterizedTest
    @CsvSource(
        delimiter = '|',
        value = {
          "3,c,256,x  | line 3 of",
          "3,c,-1,x   | line 3 of",
          "3,c,9,x    | line 3 of",
          "3,👑,1,x   | line 3 of",
          "3,c,1,z    | line 3 of",
          "1,c,1,x    | line 3 of",
          "3,A,1,x    | line 3 of",
          "7,c,1,x    | already has a row whose key (`id`) is",
          "3,OLD,1,x  | already has a row whose key (`s`) is",
        })
    void nothingIsWrittenUnlessEveryRecordFits(String last, String message) throws Exception {
      create(
          "id INT PRIMARY KEY, s VARCHAR(3) CHARACTER SET latin1 UNIQUE,"
              + " n TINYINT UNSIGNED CHECK (n <> 9), e ENUM('x'), FULLTEXT words (s)");
      db.execute("INSERT INTO t VALUES (7, 'old', 0, 'x')");
      for (boolean allowed : new boolean[] {true, false}) {
        allowLoadData(allowed);
        LadleException failure = refusal(exporting("t", "1,a,1,x\n2,b,1,x\n" + last + "\n"));
        assertThat(failure.kind()).isEqualTo(LadleException.Kind.DATA);
        assertThat(failure).hasMessageContaining(message);
        assertThat(db.rows("SELECT id FROM t")).containsExactly("7");
      }
    }

    @ParameterizedTest
    @ValueSource(
        strings = {
          "PRIMARY KEY (id), UNIQUE (s)",
          "PRIMARY KEY (id), UNIQUE (s(1))",
          "PRIMARY KEY (s, id), UNIQUE (s)"
        })
    void numbersAreMadeUpAndKeysJudgedAsTheTableWould(String keys) throws Exception {
      create("id INT AUTO_INCREMENT, s VARCHAR(3), " + keys);
      db.execute("INSERT INTO t (s) VALUES ('aa')");
      String taken = keys.contains("s(1)") ? "ab" : "aa";
      assertThat(refusal(exporting("t", "null,b\nnull," + taken + "\n")).kind())
          .isEqualTo(LadleException.Kind.DATA);
      ExportPlan.Builder plan = ExportOnceContract.named(exporting("t", "null,b\nnull,c\n"));
      assertThat(run(plan.validates(true)).rows()).isEqualTo(2);
      assertThat(progress.rows()).isEqualTo(2);
      run(plan);
      assertThat(db.rows("SELECT s FROM t ORDER BY s")).containsExactly("aa", "b", "c");
    }

    @ParameterizedTest
    @ValueSource(strings = {"id INT, n INT UNIQUE", "id INT PRIMARY KEY, n INT CHECK (n <> 9)"})
    void updatesAndUpsertsAreRehearsedOnTheTablesRows(String columns) throws Exception {
      create(columns);
      db.execute("INSERT INTO t VALUES (1, 1), (2, 2)");
      String clash = columns.contains("UNIQUE") ? "2,5" : "2,9";
      for (boolean inserts : new boolean[] {true, false}) {
        ExportPlan.Builder plan = exporting("t", "1,5\n" + clash + "\n").updateKey(List.of("id"));
        assertThat(refusal(plan.insertsUnmatched(inserts))).hasMessageContaining("line 2 of");
        assertThat(db.rows("SELECT * FROM t ORDER BY id")).containsExactly("1|1", "2|2");
      }
      run(exporting("t", "3,3\n1,4\n4,5\n3,6\n").updateKey(List.of("id")).insertsUnmatched(true));
      assertThat(db.rows("SELECT * FROM t ORDER BY id"))
          .containsExactly("1|4", "2|2", "3|6", "4|5");
    }

    @Test
    void aFailureAfterTheFirstWriteSaysSoAndIsNotRepeated() throws Exception {
      create("id INT");
      db.execute(
          "CREATE TRIGGER picky BEFORE INSERT ON t FOR EACH ROW"
              + " IF NEW.id = 3 THEN SIGNAL SQLSTATE '45000' SET MESSAGE_TEXT = 'no threes'; END IF");
      LadleException failure = refusal(exporting("t", "1\n2\n3\n"));
      assertThat(failure.kind()).isEqualTo(LadleException.Kind.PARTLY_DONE);
      assertThat(failure).hasMessageContainingAll("cannot roll back", "no threes");
      db.execute("DROP TRIGGER picky");
      assertThat(refusal(exporting("t")).remedy()).contains(Remedy.RESOLVE_OUTCOME);
      assertThat(db.rows("SELECT * FROM t")).containsExactly("1", "2");
    }

    @Test
    void theRehearsalNeedsOneMoreRight() throws Exception {
      create("id INT AUTO_INCREMENT PRIMARY KEY");
      db.execute("CREATE USER rehearser IDENTIFIED BY 'x'; GRANT SELECT, INSERT ON t TO rehearser");
      db = new TestDatabase(db.url(), "rehearser", "x", db.connection());
      assertThat(refusal(exporting("t", "1\n")).remedy()).contains(Remedy.GRANT_TEMPORARY_TABLES);
      db.execute("GRANT CREATE TEMPORARY TABLES ON * TO rehearser");
      assertThat(refusal(exporting("t", "1\n1\n"))).hasMessageContaining("line 2 of");
      run(exporting("t", "1\n"));
      assertThat(db.rows("SELECT * FROM t")).containsExactly("1");
    }

    @Test
    void whatHasNoTwinOfItsOwnIsRefused() throws Exception {
      db.execute(
          "CREATE TABLE t (id INT) ENGINE = MyISAM; CREATE VIEW v AS SELECT * FROM t;"
              + " CREATE TABLE m (id INT) ENGINE = MERGE UNION = (t) INSERT_METHOD = LAST");
      assertThat(refusal(exporting("v", "1\n")))
          .hasMessageContainingAll("cannot roll back", "view");
      assertThat(refusal(exporting("m"))).hasMessageContaining("cannot roll back");
      assertThat(db.rows("SELECT * FROM t")).isEmpty();
    }
  }
}
