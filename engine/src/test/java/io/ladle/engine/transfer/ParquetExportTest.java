package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.TestDatabase;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Exports to MySQL the Parquet that another tool wrote. */
class ParquetExportTest extends TransferFixture {
  /** A value of one of DuckDB's types, and the MySQL type that must take it unchanged. */
  private record Case(String value, String duckType, String mySqlType) {}

  private static final List<Case> CASES =
      List.of(
          new Case("255", "UTINYINT", "TINYINT UNSIGNED"),
          new Case("65535", "USMALLINT", "INT"),
          new Case("4294967295", "UINTEGER", "INT UNSIGNED"),
          new Case("18446744073709551615", "UBIGINT", "BIGINT UNSIGNED"),
          new Case("-0.05", "DECIMAL(9,2)", "DECIMAL(9,2)"),
          new Case("-1234567890123456.78", "DECIMAL(18,2)", "DECIMAL(18,2)"),
          new Case("-123456789012345678901234567.891", "DECIMAL(38,3)", "DECIMAL(38,3)"),
          new Case("1", "BOOLEAN", "TINYINT"),
          new Case("1000-01-01", "DATE", "DATE"),
          new Case("23:59:59.999999", "TIME", "TIME(6)"),
          new Case("1969-12-31 23:59:59.999", "TIMESTAMP_MS", "DATETIME(3)"),
          new Case("2021-03-14 02:30:00.674123", "TIMESTAMP", "DATETIME(6)"),
          new Case("2021-03-14 02:30:00.674123", "TIMESTAMP_NS", "DATETIME(6)"),
          new Case("f0e1d2c3-0000-4000-8000-0123456789ab", "UUID", "CHAR(36)"),
          new Case("b", "ENUM('a', 'b')", "ENUM('a', 'b')"),
          new Case("{\"k\": \"中\"}", "JSON", "JSON"),
          new Case("unannotated", "BLOB", "VARCHAR(20)"));

  private void writeWithDuckDb(String select) throws Exception {
    try (TestDatabase duck = TestDatabase.duckDb()) {
      duck.execute(
          "COPY (%s) TO '%s/000000_0' (FORMAT parquet)"
              .formatted(select, Files.createDirectories(out)));
    }
  }

  @Test
  void eachTypeArrivesInTheColumnOfItsName() throws Exception {
    StringBuilder columns = new StringBuilder("id INT");
    StringBuilder values = new StringBuilder("1 ID");
    StringBuilder expected = new StringBuilder("1");
    for (int i = 0; i < CASES.size(); i++) {
      Case each = CASES.get(i);
      columns.append(", c%d %s".formatted(i, each.mySqlType));
      values.insert(0, "'%s'::%s c%d, ".formatted(each.value, each.duckType, i));
      expected.append('|').append(each.value);
    }
    db.execute("CREATE TABLE t (" + columns + ")");
    writeWithDuckDb("SELECT " + values);
    run(exporting("t"));
    assertThat(db.rows("SELECT * FROM t")).containsExactly(expected.toString());
  }

  @Test
  void aNestedColumnOrNanosecondsStopTheExportUntilTheyAreLeftOut() throws Exception {
    db.execute("CREATE TABLE t (id INT, tags TEXT, seen DATETIME(6))");
    writeWithDuckDb("SELECT 1 id, ['a'] tags, '2020-01-01 00:00:00.000000001'::TIMESTAMP_NS seen");
    assertThat(refusal(exporting("t"))).hasMessageContainingAll("Column tags", "000000_0");
    assertThat(refusal(exporting("t").columns(List.of("id", "seen"))))
        .hasMessageContainingAll("Column seen", "record 1 of", ".000000001");
    run(exporting("t").columns(List.of("id")));
    assertThat(db.rows("SELECT * FROM t")).containsExactly("1|<null>|<null>");
  }
}
