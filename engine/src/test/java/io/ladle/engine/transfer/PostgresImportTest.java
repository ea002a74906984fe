package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.plan.Login;
import io.ladle.testkit.PostgresServer;
import io.ladle.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgresImportTest extends TransferFixture {
  private static final int ROWS = 51_000;

  @Override
  TestDatabase newDatabase() throws Exception {
    return PostgresServer.shared().newDatabase();
  }

  private void createKeyed(String value) throws SQLException {
    db.execute(
        "CREATE TABLE t AS SELECT n id, %s \"k?\" FROM generate_series(1, %d) n; ANALYZE t"
            .formatted(value, ROWS));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "3 | NULLIF(n - 30000, 7)",
        "3 | md5(n::text)::uuid",
        "3 | concat('\\''); SELECT 1/0; -- ?? {fn x} $1 $$', md5(n::text))",
        "3 | timestamptz '2021-10-26 10:00+00' + n * interval '1 min'",
        "3 | date '0100-01-01 BC' + n",
        "3 | CASE n % 9 WHEN 0 THEN 'NaN' WHEN 1 THEN '-Infinity' ELSE n / 7.0 END",
        "3 | CASE WHEN n > 30000 THEN 'NaN' ELSE n / 7.0 END::real",
        "3 | (n - 30000)::money",
        "3 | decode(md5(n::text), 'hex')",
        "2 | n > 30000",
        // These have no order, so the pages are cut after all.
        "3 | point(n, n)",
        "3 | to_json(n)",
      })
  void anyKeyCoversEveryRowOnce(int files, String value) throws Exception {
    createKeyed(value);
    Login login = login().timeZone(Optional.of("America/New_York")).build();
    // With no filter, the table would be cut by its pages.
    ImportPlan.Builder plan = importing("t").login(login).columns(List.of("id")).where("id > 0");
    assertThat(run(plan.splitBy("k?").connections(3)).files()).isEqualTo(files);
    assertEveryIdOnce(ROWS);
  }

  @Test
  void aQuestionMarkIsAnOperatorSingleOrDoubled() throws Exception {
    createKeyed("jsonb_build_object('a', n)");
    for (String mark : List.of("?", "??")) {
      String has = "(\"k?\" " + mark + " {fn lcase('A')} OR id > 0)";
      String query = "SELECT id FROM t WHERE " + has + " AND $CONDITIONS -- all";
      assertThat(run(importing().query(query).splitBy("id")).files()).isEqualTo(4);
      assertEveryIdOnce(ROWS);
      assertThat(run(importing("t").where("\"k?\" " + mark + "| '{b}'")).rows()).isZero();
    }
  }

  @Test
  void aBoundaryQueryMayGiveBoundsOfAWiderType() throws Exception {
    db.execute("CREATE TABLE t (id smallint PRIMARY KEY); INSERT INTO t VALUES (1), (2)");
    run(importing("t").boundaryQuery("SELECT 1.5, 99999999999"));
    assertThat(text()).isEqualTo("2\n");
  }

  @ParameterizedTest
  @CsvSource({
    "+09:00, 2021-07-01 21:00:00.0",
    "-03:30, 2021-07-01 08:30:00.0",
    "Europe/Paris, 2021-07-01 14:00:00.0",
    Login.SERVER_ZONE + ", 2021-07-01 08:00:00.0"
  })
  void instantsAreInTheChosenZone(String zone, String expected) throws Exception {
    db.execute("CREATE TABLE t AS SELECT timestamptz '2021-07-01 12:00+00' at");
    Login login = login().timeZone(Optional.of(zone)).build();
    assertThat(notesOf(importing("t").login(login).connections(1)))
        .singleElement()
        .asString()
        .contains("UTC");
    assertThat(text()).isEqualTo(expected + "\n");
    run(exporting("t").login(login));
    assertThat(db.rows("SELECT COUNT(*) FROM t GROUP BY at")).containsExactly("2");
  }

  @Test
  void aSchemaComesFirstInTheSearchPath() throws Exception {
    db.execute(
        """
        CREATE TABLE t AS SELECT 1 id; CREATE TABLE wanted AS SELECT 2 id;
        CREATE SCHEMA "My Shop"; CREATE TABLE "My Shop".t AS SELECT generate_series(2, 3) id
        """);
    Login shop = login().schema(Optional.of("my shop")).build();
    run(importing("t").login(shop).where("id IN (TABLE wanted)"));
    assertThat(text()).isEqualTo("2\n");
    assertThat(engine().listTables(shop)).containsExactly("t");
    assertThat(run(importing("My Shop.t")).rows()).isEqualTo(2);
    assertThat(refusal(importing("t").login(login().schema(Optional.of("none")).build())))
        .hasMessageContaining("no schema none");
  }

  @Test
  void listsDatabasesAndAPartitionedTableOnce() throws Exception {
    db.execute(
        """
        CREATE TABLE t (id int) PARTITION BY RANGE (id);
        CREATE TABLE low PARTITION OF t FOR VALUES FROM (0) TO (5);
        CREATE TABLE rest PARTITION OF t DEFAULT
        """);
    assertThat(engine().listTables(login().build())).containsExactly("t");
    assertThat(notesOf(exporting("t", "1\n9\n"))).isEmpty();
    assertThat(run(importing("t")).rows()).isEqualTo(2);
    assertThat(engine().listDatabases(login().build()))
        .contains("postgres", db.connection().getCatalog())
        .doesNotContain("template0");
  }

  @Test
  void anErrorInTheMiddleOfTheRowsLeavesNothing() throws Exception {
    createKeyed("n");
    assertThat(refusal(importing("t").where("1 / (id - 50000) < 2")))
        .hasMessageContaining("division by zero");
    assertThat(entries(scratch)).isEmpty();
  }
}
