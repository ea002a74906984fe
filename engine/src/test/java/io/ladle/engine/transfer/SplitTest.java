package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.Report;
import io.ladle.engine.plan.ImportPlan;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** However a table is cut, every row is imported once. */
class SplitTest extends TransferFixture {
  private static final int ROWS = 60_000;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "INT                                    | IF(n % 100, n - 30000, NULL)",
        "BIGINT UNSIGNED                        | 18446744073709551615 - n",
        "DECIMAL(10,6)                          | n / 1000000",
        "FLOAT                                  | n / 7",
        "YEAR                                   | IF(n % 9, 1901 + n % 250, 0)",
        "BIT(16)                                | n",
        "VARCHAR(40) COLLATE utf8mb4_general_ci | CONCAT('O''', IF(n % 2, MD5(n), UPPER(MD5(n))))",
        "ENUM('z', 'b', 'y', 'a', 'x', 'c')     | 1 + n % 6",
        "BINARY(16)                             | UNHEX(MD5(n))",
        "DATETIME(6)                            | '2021-03-14' + INTERVAL n * 200001 MICROSECOND",
        "DATE                                   | IF(n % 2, '2020-01-01' + INTERVAL n DAY, '0000-00-00')",
      })
  void anyKeyCoversEveryRowOnce(String type, String value) throws Exception {
    db.execute(
        "SET sql_mode = ''; CREATE TABLE t (id INT PRIMARY KEY, k %s, KEY (k))".formatted(type));
    fill("t", ROWS, "n, " + value);
    Report report = run(importing("t").columns(List.of("id")).splitBy("k").connections(5));
    assertThat(report.files()).isBetween(2, 5);
    assertEveryIdOnce(ROWS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"NULL", "7"})
  void aKeyWithOneValueGivesOneFile(String value) throws Exception {
    db.execute("CREATE TABLE t (id INT, k INT)");
    fill("t", ROWS, "n, " + value);
    assertThat(run(importing("t").columns(List.of("id")).splitBy("k")).files()).isEqualTo(1);
    assertEveryIdOnce(ROWS);
  }

  @Test
  void thePrimaryKeyIsTheDefault() throws Exception {
    db.execute("CREATE TABLE t (other INT, id INT, PRIMARY KEY (id, other))");
    fill("t", ROWS, "1, n");
    assertThat(run(importing("t").columns(List.of("id"))).files()).isEqualTo(4);
    assertEveryIdOnce(ROWS);
  }

  @Test
  void aQueryWithOrIsNotRepeatedInEachSplit() throws Exception {
    db.execute("CREATE TABLE t (id INT PRIMARY KEY)");
    fill("t", ROWS, "n");
    String query = "SELECT a.id FROM t a WHERE id < 10 OR id >= 10 AND $CONDITIONS;";
    assertThat(run(importing().query(query).splitBy("a.id")).files()).isEqualTo(4);
    assertEveryIdOnce(ROWS);
  }

  @Test
  void aTableWithNoKeyIsReadOnOneConnection() throws Exception {
    db.execute("CREATE TABLE t (id INT)");
    fill("t", ROWS, "n");
    assertThat(notesOf(importing("t"))).singleElement().asString().contains("no key");
    assertEveryIdOnce(ROWS);
  }

  @Test
  void aQueryThatMayVaryIsRunOnce() throws Exception {
    db.execute("CREATE TABLE t (id INT PRIMARY KEY)");
    fill("t", ROWS + 1000, "n");
    Report report =
        run(importing().query("SELECT id FROM t ORDER BY RAND() LIMIT " + ROWS).splitBy("id"));
    assertThat(report.rows()).isEqualTo(ROWS);
    assertThat(report.files()).isEqualTo(1);
  }

  @Test
  void boundsNeverFilterOnAnotherTablesColumnOfTheSameName() throws Exception {
    db.execute(
        "CREATE TABLE o (id INT, c INT); CREATE TABLE c (id INT); INSERT INTO o VALUES (5, 1); INSERT INTO c VALUES (1)");
    ImportPlan.Builder plan = importing().splitBy("c.id").boundaryQuery("SELECT 1, 1");
    assertThat(refusal(plan.query("SELECT o.id FROM o JOIN c ON c.id = o.c")))
        .hasMessageContaining("c.id must be among");
    assertThat(run(plan.query("SELECT o.c, c.id FROM o JOIN c ON c.id = o.c")).rows()).isEqualTo(1);
  }
}
