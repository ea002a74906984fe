package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.LadleException;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.engine.plan.Login;
import io.ladle.testkit.PostgresServer;
import io.ladle.testkit.TestDatabase;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresExportTest extends TransferFixture {
  @Override
  TestDatabase newDatabase() throws Exception {
    return PostgresServer.shared().newDatabase();
  }

  /** The server would store most of these as something else, with no word. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "text             | a<NUL>b",
        "varchar(2)       | ~ab  ~",
        "short            | ~ab  ~",
        "varchar(2)[]     | ~\"{\"\"ab  \"\"}\"~",
        "numeric(3,1)[]   | {1.25}",
        "numeric(3,-2)    | 150",
        "money            | 1.005",
        "real             | 16777217",
        "name             | 1234567890123456789012345678901234567890123456789012345678901234",
        "\"char\"         | ab",
        "interval         | 00:00:00.0000001",
        "interval day     | 1 day 02:00:00",
        "timetz(0)        | 12:00:00.5+00",
        "time             | 25:00:00",
        "timestamp        | 2020-01-01 00:00:00.1234567",
        "timestamptz      | 2021-03-14 02:30:00",
        "uuid             | 7",
        "bit(2)           | 101",
      })
  void aValueThatWouldBeAlteredIsRefusedWithItsColumn(String type, String value) throws Exception {
    db.execute("CREATE DOMAIN short AS varchar(2); CREATE TABLE t (id int, v %s)".formatted(type));
    Login login = login().timeZone(Optional.of("America/New_York")).build();
    LadleException failure =
        refusal(exporting("t", "1,null\n2," + value.replace("<NUL>", "\0") + "\n").login(login));
    assertThat(failure.kind()).isEqualTo(LadleException.Kind.DATA);
    assertThat(failure.getMessage()).contains("line 2 of").containsPattern("Column v,|where v is");

    db.execute("INSERT INTO t (id) VALUES (2)");
    assertThat(refusal(exporting("t").login(login).updateKey(List.of("id"))))
        .hasMessageContaining("line 2 of");
    assertThat(db.rows("SELECT * FROM t")).containsExactly("2|<null>");
  }

  @Test
  void aRefusalCarriesTheServersDetail() throws Exception {
    db.execute("CREATE TABLE t (id int PRIMARY KEY)");
    assertThat(refusal(exporting("t", "1\n2\n1\n")))
        .hasMessageContainingAll("line 3 of", "Key (id)=(1) already exists");
  }

  @ParameterizedTest
  @ValueSource(strings = {"t", "v"})
  void aTriggerThatSwallowsOrRefusesARowFailsTheExport(String target) throws Exception {
    db.execute(
        """
        CREATE TABLE t (id int); CREATE VIEW v AS TABLE t;
        CREATE FUNCTION picky() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN
          IF NEW.id = 2 THEN RETURN NULL; ELSIF NEW.id = 4 THEN RAISE ''no fours''; END IF;
          RETURN NEW; END';
        CREATE TRIGGER picky BEFORE INSERT ON t FOR EACH ROW EXECUTE FUNCTION picky()
        """);
    assertThat(refusal(exporting(target, "1\n2\n3\n")))
        .hasMessageContainingAll("line 2 of", "trigger");
    assertThat(refusal(exporting(target, "1\n3\n4\n")))
        .hasMessageContainingAll("line 3 of", "no fours");
    assertThat(db.rows("TABLE t")).isEmpty();
  }

  @Test
  void anUpsertFiresNoUpdateTriggerOnNewRows() throws Exception {
    db.execute(
        """
        CREATE TABLE t (id int, n int, edits int DEFAULT 0); INSERT INTO t VALUES (1, 0);
        CREATE FUNCTION edit() RETURNS trigger LANGUAGE plpgsql
          AS 'BEGIN NEW.edits = OLD.edits + 1; RETURN NEW; END';
        CREATE TRIGGER edit BEFORE UPDATE ON t FOR EACH ROW EXECUTE FUNCTION edit()
        """);
    run(
        exporting("t", "1,5\n2,6\n3,7\n")
            .columns(List.of("id", "n"))
            .updateKey(List.of("id"))
            .insertsUnmatched(true));
    assertThat(db.rows("TABLE t ORDER BY id")).containsExactly("1|5|1", "2|6|0", "3|7|0");
  }

  @Test
  void rulesAndRowSecurityAreObeyed() throws Exception {
    db.execute(
        """
        CREATE TABLE t (id int); CREATE TABLE ruled (id int);
        CREATE RULE copied AS ON INSERT TO ruled DO ALSO INSERT INTO t VALUES (NEW.id);
        ALTER TABLE t ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY;
        CREATE POLICY small ON t USING (id < 3) WITH CHECK (id < 9)
        """);
    assertThat(notesOf(exporting("ruled", "1\n"))).singleElement().asString().contains("rules");
    assertThat(notesOf(exporting("t", "2\n3\n"))).singleElement().asString().contains("security");
    assertThat(refusal(exporting("t", "0\n9\n"))).hasMessageContaining("security policy");
    run(importing("t"));
    assertThat(text()).isEqualTo("1\n2\n");
  }

  @Test
  void identityColumnsTakeTheFilesValues() throws Exception {
    db.execute(
        """
        CREATE TABLE t (id int GENERATED ALWAYS AS IDENTITY, s text);
        CREATE VIEW v AS TABLE t; CREATE TABLE stage (LIKE t)
        """);
    run(exporting("t", "7,copied\n"));
    run(exporting("v", "8,inserted\n"));
    run(exporting("t", "9,staged\n").stagingTable("stage"));
    run(exporting("t", "7,updated\n6,new\n").updateKey(List.of("id")).insertsUnmatched(true));
    run(exporting("t", "numbered\n").columns(List.of("s")));
    assertThat(db.rows("TABLE t ORDER BY id"))
        .containsExactly("1|numbered", "6|new", "7|updated", "8|inserted", "9|staged");
  }

  @Test
  void aRoutineThatCannotBeCalledIsRefusedWithTheReason() throws Exception {
    db.execute(
        """
        CREATE PROCEDURE twin(int) LANGUAGE sql AS ''; CREATE PROCEDURE twin(text) LANGUAGE sql AS '';
        CREATE PROCEDURE answers(a int, INOUT b int) LANGUAGE sql AS 'SELECT 1'
        """);
    exporting("t", "1\n");
    ExportPlan.Builder plan = ExportPlan.builder(login().build()).source(out.toString());
    assertThat(refusal(plan.procedure("twin"))).hasMessageContaining("Several routines");
    assertThat(refusal(plan.procedure("answers"))).hasMessageContaining("returns a value in b");
  }
}
