package io.ladle.engine.transfer;

import static io.ladle.engine.transfer.ExportModeContract.lines;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.LadleException;
import io.ladle.engine.Report;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.testkit.PostgresServer;
import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

class ExportValidationTest {
  @Nested
  class MySql extends Contract {
    @Override
    void beforeEachWrite(String column, String value) throws SQLException {
      for (String event : List.of("INSERT", "UPDATE")) {
        db.execute(
            "CREATE TRIGGER on_%1$s BEFORE %1$s ON t FOR EACH ROW SET NEW.%2$s = %3$s"
                .formatted(event, column, value));
      }
    }

    @Override
    Map<String, String> respelled() {
      return Map.of(
          "JSON", "\"{\"\"b\"\":1,\"\"a\"\":2}\"",
          "BINARY(3)", "01",
          "ENUM('Small')", "small",
          "SET('a', 'b')", "\"b,a\"");
    }

    @Test
    void keysNeedOnlyBeEqualUnderTheirCollation() throws Exception {
      db.execute(
          "CREATE TABLE t (k VARCHAR(9), n INT); INSERT INTO t VALUES ('old', 0), ('Old', 0)");
      run(upserting("OLD,1\nnew,2\nNEW,3\nold,4\n", "k"));
      assertThat(db.rows("SELECT * FROM t")).containsExactlyInAnyOrder("old|4", "Old|4", "new|3");
    }

    @Test
    void aNumberInPlaceOfNullIsNoMismatch() throws Exception {
      db.execute("CREATE TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, n INT)");
      assertThat(notesOf(exporting("t", "null,5\n").validates(true)))
          .anyMatch(note -> note.startsWith("Column id was not validated"));
    }
  }

  @Nested
  class Postgres extends Contract {
    @Override
    TestDatabase newDatabase() throws Exception {
      return PostgresServer.shared().newDatabase();
    }

    @Override
    void beforeEachWrite(String column, String value) throws SQLException {
      db.execute(
          """
          CREATE FUNCTION alters() RETURNS trigger LANGUAGE plpgsql
            AS $$BEGIN NEW.%s = %s; RETURN NEW; END$$;
          CREATE TRIGGER alters BEFORE INSERT OR UPDATE ON t FOR EACH ROW EXECUTE FUNCTION alters()
          """
              .formatted(column, value));
    }

    @Override
    Map<String, String> respelled() {
      return Map.of(
          "jsonb", "\"{\"\"b\"\":1,\"\"a\"\":2}\"",
          "uuid", "A0EEBC999C0B4EF8BB6D6BB9BD380A11",
          "interval", "90 minutes",
          "numeric(3,1)[]", "{1}");
    }
  }

  abstract static class Contract extends TransferFixture {
    abstract void beforeEachWrite(String column, String value) throws SQLException;

    /** Returns types of this database, each with a field that it shows in another spelling. */
    abstract Map<String, String> respelled();

    ExportPlan.Builder upserting(String content, String key) throws IOException {
      return exporting("t", content).updateKey(List.of(key)).insertsUnmatched(true).validates(true);
    }

    @Test
    void anAlteredValueIsNamedByItsColumnAndRolledBack() throws Exception {
      db.execute("CREATE TABLE t (id INT PRIMARY KEY, n INT, s VARCHAR(9))");
      db.execute(
          "CREATE TABLE stage (id INT, n INT, s VARCHAR(9)); INSERT INTO t VALUES (0, 0, 'old')");
      beforeEachWrite("s", "REPLACE(NEW.s, 'x', 'y')");
      String added = lines(300, n -> n + ",1," + (n == 290 ? "x" : "a"));
      List<Callable<ExportPlan.Builder>> plans =
          List.of(
              () -> exporting("t", added),
              () -> exporting("t", added).stagingTable("stage"),
              () -> exporting("t", added).commitInterval(295),
              () -> upserting(added, "id"),
              () -> upserting("0,1,x\n", "id").insertsUnmatched(false));
      for (Callable<ExportPlan.Builder> plan : plans) {
        LadleException failure = refusal(plan.call().validates(true));
        assertThat(failure.kind()).isEqualTo(LadleException.Kind.DATA);
        assertThat(failure).hasMessageEndingWith("in column s.");
        assertThat(db.rows("SELECT * FROM t")).containsExactly("0|0|old");
      }
    }

    @Test
    void anAlteredKeyIsNamed() throws Exception {
      db.execute("CREATE TABLE t (id INT, n INT)");
      beforeEachWrite("id", "NEW.id + 10");
      assertThat(refusal(upserting("1,1\n", "id"))).hasMessageContainingAll("no row", "id =");
      assertThat(db.rows("SELECT * FROM t")).isEmpty();
    }

    @Test
    void equalValuesPassInAnySpelling() throws Exception {
      Map<String, String> fields = new HashMap<>(respelled());
      fields.putAll(
          Map.of(
              "DECIMAL(5,2)", "1.5",
              "CHAR(4)", "ab ",
              "FLOAT(10)", "1.10",
              "DOUBLE PRECISION", "1e2",
              "TIME(3)", "10:00:00.5"));
      StringBuilder columns = new StringBuilder("id INT");
      StringBuilder record = new StringBuilder("1");
      fields.forEach(
          (type, field) -> {
            columns.append(", c%d %s".formatted(columns.length(), type));
            record.append(',').append(field);
          });
      db.execute("CREATE TABLE t (" + columns + "); INSERT INTO t (id) VALUES (0)");
      String note = "Validated 1 rows of table t against the records that were sent.";
      assertThat(notesOf(exporting("t", record + "\n").validates(true))).contains(note);
      assertThat(notesOf(upserting(record + "\n", "id"))).contains(note);
    }

    @Test
    void recordsThatAreReplacedOrMatchNoRowPass() throws Exception {
      db.execute("CREATE TABLE t (id INT, n INT); CREATE INDEX by_id ON t (id)");
      run(upserting(lines(400, n -> n % 100 + "," + n) + "null,0\n", "id"));
      run(upserting("1,7\n500,8\n1,9\n", "id").insertsUnmatched(false));
      run(exporting("t", "1,1\n1,1\n2,2\n").commitInterval(2).validates(true));
      assertThat(db.rows("SELECT COUNT(*) FROM t")).containsExactly("104");
    }

    @Test
    void rowsThatOthersCommitMeanwhileAreNoMismatch() throws Exception {
      db.execute("CREATE TABLE t (id INT)");
      ExportPlan plan =
          exporting("t", lines(5, n -> "" + n)).validates(true).rowsPerSecond(10).build();
      Engine engine = engine();
      CompletableFuture<Report> export = CompletableFuture.supplyAsync(() -> engine.run(plan));
      while (!export.isDone()) {
        db.execute("INSERT INTO t VALUES (0)");
        Thread.sleep(20);
      }
      assertThat(export.get().rows()).isEqualTo(5);
    }

    @Test
    void aProcedureHasNothingToCompareWith() {
      ExportPlan.Builder plan = ExportPlan.builder(login().build()).source("in").procedure("p");
      assertThat(refusal(plan.validates(true))).hasMessageContaining("cannot be validated");
    }
  }
}
