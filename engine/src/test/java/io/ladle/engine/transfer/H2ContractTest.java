package io.ladle.engine.transfer;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.TestDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** H2 stands for every database that has no dialect. */
class H2ContractTest extends DialectContract {
  @Override
  TestDatabase newDatabase() throws Exception {
    return TestDatabase.h2();
  }

  @Override
  Stream<TypeCase> types() {
    return Stream.of(
        type("BOOLEAN", "TRUE", "true", "FALSE", "false"),
        numbers("TINYINT", "-128", "0"),
        numbers("BIGINT", "-9223372036854775808", "9223372036854775807"),
        numbers("DECIMAL(40,10)", "123456789012345678901234567890.0123456789", "0.0000000001"),
        numbers("DECFLOAT", "0.000000000000000000001"),
        numbers("REAL", "1.6777216E7", "0.1"),
        type("DOUBLE PRECISION", "1e-4", "1.0E-4", "'NaN'", "NaN", "'-Infinity'", "-Infinity"),
        type("VARCHAR(20)", "''", "", "'null'", "\"null\"", "'a,\"👑\"'", "\"a,\"\"👑\"\"\""),
        type("CLOB", "'long'", "long"),
        type("VARBINARY(4)", "X''", "", "X'00ff'", "00 ff"),
        type("BLOB", "X'cafe'", "ca fe"),
        type("DATE", "'0001-01-01'", "0001-01-01", "'1582-10-10'", "1582-10-10"),
        type("TIME(9)", "'00:00:00'", "00:00:00", "'23:59:59.123456789'", "23:59:59.123456789"),
        type(
            "TIMESTAMP(9)",
            "'2021-03-14 02:30:00'",
            "2021-03-14 02:30:00.0",
            "'2021-01-01 00:00:00.000000001'",
            "2021-01-01 00:00:00.000000001"),
        type("TIMESTAMP WITH TIME ZONE", "'2021-11-07 01:30:00-05:00'", "2021-11-07 06:30:00.0"));
  }

  @Override
  String generatedStorage() {
    return "";
  }

  @Override
  String caseBlindText() {
    return "VARCHAR_IGNORECASE(9)";
  }

  @Override
  void createSaleRoutines() throws SQLException {
    for (String name : List.of("add_sale", "count_sale")) {
      db.execute("CREATE ALIAS %s FOR '%s.add'".formatted(name, Sales.class.getName()));
    }
  }

  /** H2's routines are Java methods. */
  public static final class Sales {
    public static void add(
        Connection connection, Integer id, String s, String price, LocalDateTime sold)
        throws SQLException {
      new TestDatabase("", "", "", connection)
          .update("INSERT INTO t VALUES (?, ?, ?, ?)", id, s, price, sold);
    }
  }

  @Test
  void anUnknownTypeIsRefusedByName() throws Exception {
    db.execute("CREATE TABLE t (id INT, tags INT ARRAY)");
    assertThat(refusal(importing("t"))).hasMessageContainingAll("TAGS", "INTEGER ARRAY");
    assertThat(run(importing("t").columns(List.of("id"))).rows()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"id", "name"})
  void aLargeTableIsSplitOnNumbersOrText(String key) throws Exception {
    db.execute(
        "CREATE TABLE t AS SELECT X id, NULLIF('k' || X, 'k7') name FROM SYSTEM_RANGE(1, 60000)");
    assertThat(run(importing("t").splitBy(key).connections(3).sharesSnapshot(false)).files())
        .isEqualTo(3);
    assertThat(text().lines().toList()).hasSize(60_000).doesNotHaveDuplicates();
  }

  @Test
  void aTableMayBeNamedWithItsSchema() throws Exception {
    db.execute("CREATE SCHEMA shop; CREATE TABLE shop.t (id INT); INSERT INTO shop.t VALUES (1)");
    run(importing("shop.t"));
    assertThat(text()).isEqualTo("1\n");
  }
}
