package io.ladle.engine.transfer;

import io.ladle.testkit.PostgresServer;
import io.ladle.testkit.TestDatabase;
import java.sql.SQLException;
import java.util.stream.Stream;

/** Each login's own settings are ones that would change values, if Ladle left them so. */
class PostgresContractTest extends DialectContract {
  @Override
  TestDatabase newDatabase() throws Exception {
    TestDatabase database = PostgresServer.shared().newDatabase();
    database.execute(
        """
        CREATE TYPE mood AS ENUM ('sad', 'so, so');
        CREATE TYPE pair AS (n int, s text);
        CREATE DOMAIN price AS numeric(6,2) CHECK (VALUE > 0);
        ALTER DATABASE %1$s SET DateStyle = 'SQL, DMY';
        ALTER DATABASE %1$s SET IntervalStyle = sql_standard;
        ALTER DATABASE %1$s SET extra_float_digits = -5;
        ALTER DATABASE %1$s SET bytea_output = escape;
        ALTER DATABASE %1$s SET client_encoding = latin1;
        ALTER DATABASE %1$s SET standard_conforming_strings = off;
        ALTER DATABASE %1$s SET array_nulls = off;
        ALTER DATABASE %1$s SET TimeZone = 'Asia/Kathmandu'
        """
            .formatted(database.connection().getCatalog()));
    return database.at(database.url() + "?prepareThreshold=-1&binaryTransfer=true");
  }

  @Override
  Stream<TypeCase> types() {
    return Stream.of(numberTypes(), textAndBinaryTypes(), dateTypes()).flatMap(types -> types);
  }

  /** For values whose literal is their text in quotes. */
  private static TypeCase spelled(String type, String... texts) {
    return type(
        type,
        Stream.of(texts)
            .flatMap(
                text ->
                    Stream.of(
                        "'" + text.replace("'", "''") + "'",
                        text.matches("(?s).*[,\"\r\n].*|null|\\\\N")
                            ? '"' + text.replace("\"", "\"\"") + '"'
                            : text))
            .toArray(String[]::new));
  }

  private Stream<TypeCase> numberTypes() {
    return Stream.of(
        spelled("boolean", "true", "false"),
        spelled("smallint", "-32768", "32767"),
        spelled("integer", "-2147483648", "2147483647"),
        spelled("bigint", "-9223372036854775808", "9223372036854775807"),
        spelled("oid", "4294967295"),
        spelled("numeric(20,2)", "123456789012345678.91", "-0.01"),
        spelled("numeric(9,2)", "NaN").notFinite(),
        spelled("numeric(3,-2)", "12300", "0"),
        spelled("numeric(2,4)", "0.0099"),
        spelled("numeric", "1.50", "9".repeat(99) + ".1", "NaN", "Infinity", "-Infinity"),
        spelled("price", "9999.99"),
        spelled("money", "-92233720368547758.08", "92233720368547758.07", "1234.50"),
        spelled("real", "0.1", "1.6777216E7", "3.4028235E38", "-1.4E-45", "NaN", "-Infinity"),
        spelled(
            "double precision",
            "-0.0",
            "1.0E-5",
            "0.30000000000000004",
            "1.7976931348623157E308",
            "NaN",
            "Infinity"));
  }

  private Stream<TypeCase> textAndBinaryTypes() {
    return Stream.of(
        spelled("text", "", "null", "\\N", "\\.", "a\tb\\n\r\n\b\f\013\001", "{fn x} ?? it's 👑"),
        spelled("varchar(3)", "é👑 "),
        type("char(3)", "'a'", "a  "),
        spelled("name", "pg_class"),
        spelled("\"char\"", "x"),
        type("bytea", "''", "", "'\\x00ff0a5c4e'", "00 ff 0a 5c 4e"),
        spelled("uuid", "123e4567-e89b-12d3-a456-426614174000"),
        spelled("json", "null", "{\"a\":1.0,  \"a\":\"中\\n\"}"),
        spelled("jsonb", "null", "{\"a\": [1.0, null]}"),
        spelled("xml", "<a b=\"1\">é</a>", "plain"),
        spelled("integer[]", "{}", "{{1,NULL},{3,4}}", "[0:1]={1,2}"),
        spelled("varchar(9)[]", "{\"NULL\",NULL,\"a\\\\b\",\"\"}"),
        spelled("bytea[]", "{\"\\\\x00ff\"}"),
        spelled("float8[]", "{0.30000000000000004}"),
        spelled("mood", "so, so"),
        spelled("pair", "(1,\"a b\")", "(,)"),
        spelled("bit(1)", "1"),
        spelled("bit(10)", "0000110001"),
        spelled("varbit", "", "010"),
        spelled("inet", "192.0.2.1", "2001:db8::1/64"),
        spelled("int4range", "empty", "[1,5)"),
        spelled("tstzrange", "[\"2021-11-07 05:30:00+00\",)"),
        spelled("point", "(0.1,2)"),
        spelled("tsvector", "'a':1 'b'"));
  }

  private Stream<TypeCase> dateTypes() {
    return Stream.of(
        spelled("date", "0001-01-01", "1582-10-10", "2020-02-01", "9999-12-31"),
        spelled("date", "infinity", "-infinity").notFinite(),
        type(
                "date",
                "'0001-12-31 BC'",
                "0000-12-31",
                "'4713-01-01 BC'",
                "-4712-01-01",
                "'0044-03-15 BC'",
                "-0043-03-15",
                "'5874897-12-31'",
                "+5874897-12-31")
            .notFinite(),
        spelled("time", "00:00:00", "23:59:59.999999", "24:00:00"),
        spelled("timetz", "12:00:00.5+05:45", "24:00:00-15:59"),
        spelled("interval", "-1 years -2 mons +3 days -04:05:06.000007", "-1 days +02:00:00"),
        spelled("interval(1)", "00:00:00.1"),
        spelled("timestamp", "2021-03-14 02:30:00.0", "9999-12-31 23:59:59.999999"),
        spelled("timestamptz(3)", "2021-11-07 05:30:00.0", "2021-11-07 06:30:00.5"),
        farTimestamps("timestamp"),
        farTimestamps("timestamptz"));
  }

  private static TypeCase farTimestamps(String type) {
    return type(
            type,
            "'infinity'",
            "infinity",
            "'-infinity'",
            "-infinity",
            "'0044-03-15 12:00:00.25 BC'",
            "-0043-03-15 12:00:00.25",
            "'294276-12-31 23:59:59.999999'",
            "+294276-12-31 23:59:59.999999")
        .notFinite();
  }

  @Override
  String sameValue(String type) {
    return "CAST(a.v AS text) IS NOT DISTINCT FROM CAST(b.v AS text)";
  }

  @Override
  String caseBlindText() throws SQLException {
    db.execute(
        "CREATE COLLATION blind (provider = icu, locale = 'und-u-ks-level2', deterministic = false)");
    return "text COLLATE blind";
  }

  @Override
  void createSaleRoutines() throws SQLException {
    db.execute(
        """
        CREATE PROCEDURE add_sale(int, varchar, numeric, timestamp) LANGUAGE sql
          AS 'INSERT INTO t VALUES ($1, $2, $3, $4)';
        CREATE FUNCTION count_sale(a int, b text, c price, d timestamp, OUT n int) LANGUAGE sql
          AS 'INSERT INTO t VALUES (a, b, c, d) RETURNING 1'
        """);
  }
}
