package io.ladle.engine.transfer;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

class MySqlContractTest extends DialectContract {
  @Override
  Stream<TypeCase> types() {
    return Stream.of(numberTypes(), textAndBinaryTypes(), dateTypes()).flatMap(types -> types);
  }

  Stream<TypeCase> numberTypes() {
    return Stream.of(
        numbers("TINYINT(1)", "0", "1", "4", "-128"),
        numbers("TINYINT UNSIGNED", "0", "255"),
        numbers("SMALLINT", "-32768", "32767"),
        numbers("MEDIUMINT UNSIGNED", "16777215"),
        numbers("INT", "-2147483648", "2147483647"),
        numbers("INT(5) ZEROFILL", "0", "42", "4294967295"),
        numbers("BIGINT", "-9223372036854775808", "9223372036854775807"),
        numbers("BIGINT UNSIGNED", "0", "18446744073709551615"),
        numbers("DECIMAL(8,2) ZEROFILL", "0.00", "0.05", "100.50"),
        numbers("DECIMAL(20,2)", "123456789012345678.91", "-0.01"),
        numbers(
            "DECIMAL(65,30)",
            "-" + "9".repeat(35) + "." + "9".repeat(30),
            "0." + "0".repeat(29) + "1"),
        numbers("FLOAT", "0.0", "1.5", "1.0E-4", "1.6777216E7", "3.1415927", "-1.4E-45"),
        type("FLOAT UNSIGNED", "3.4028234663852886e38", "3.4028235E38"),
        numbers("FLOAT(7,2)", "1.1", "-99999.99"),
        numbers(
            "DOUBLE",
            "0.0",
            "100.0",
            "0.001",
            "1.0E7",
            "0.30000000000000004",
            "1.7976931348623157E308",
            "-2.2250738585072014E-308"),
        numbers("DOUBLE(10,2)", "1.14", "3.0"),
        numbers("DOUBLE ZEROFILL", "12.5"),
        type("BIT(1)", "0", "false", "1", "true"),
        numbers("BIT(10)", "0", "49", "549"),
        numbers("BIT(64)", "18446744073709551615"),
        numbers("YEAR", "0", "1901", "2155"));
  }

  Stream<TypeCase> textAndBinaryTypes() {
    return Stream.of(
        type("CHAR(5)", "''", "", "'ab'", "ab"),
        type(
            "VARCHAR(40)",
            "' padded '",
            " padded ",
            "'null'",
            "\"null\"",
            "'NULL'",
            "NULL",
            "'\\\\N'",
            "\"\\N\"",
            "'a,b'",
            "\"a,b\"",
            "'\"it''s\"'",
            "\"\"\"it's\"\"\"",
            "'cr\\rlf\\r\\n'",
            "\"cr\rlf\r\n\"",
            "'tab\\t nul\\0 end\\Z \\\\'",
            "tab\t nul\0 end\032 \\",
            "'{call x} ? 👑'",
            "{call x} ? 👑"),
        type("VARCHAR(9) CHARACTER SET latin1", "'café €'", "café €"),
        type("VARCHAR(9) CHARACTER SET gbk", "'中文'", "中文"),
        type("VARCHAR(9) CHARACTER SET utf16", "'👑'", "👑"),
        type("VARCHAR(9) COLLATE utf8mb4_bin", "'é'", "é"),
        type(
            "MEDIUMTEXT",
            "REPEAT('é', 200)",
            "é".repeat(200),
            "REPEAT('x', 70000)",
            "x".repeat(70_000)),
        type("TINYTEXT", "REPEAT('x', 255)", "x".repeat(255)),
        type("ENUM('x', 'y z')", "'y z'", "y z"),
        type("SET('x', 'y')", "''", "", "'x,y'", "\"x,y\""),
        type("JSON", "'null'", "\"null\"", "'[\"中\"]'", "\"[\"\"中\"\"]\""),
        type("BINARY(2)", "X'0100'", "01 00"),
        type("VARBINARY(8)", "''", "", "X'00ff0a5c2c'", "00 ff 0a 5c 2c"),
        type("BLOB", "X'e25c09'", "e2 5c 09"),
        type(
            "POINT",
            "POINT(1, 2)",
            "00 00 00 00 01 01 00 00 00 00 00 00 00 00 00 f0 3f 00 00 00 00 00 00 00 40"));
  }

  Stream<TypeCase> dateTypes() {
    return Stream.of(
        type(
            "DATE",
            "'0001-01-01'",
            "0001-01-01",
            "'1582-10-10'",
            "1582-10-10",
            "'9999-12-31'",
            "9999-12-31"),
        type("TIME", "'00:00:00'", "00:00:00", "'-838:59:59'", "-838:59:59"),
        type(
            "TIME(6)",
            "'25:00:00.123456'",
            "25:00:00.123456",
            "'10:00:00'",
            "10:00:00",
            "'-00:00:00.5'",
            "-00:00:00.5"),
        type("DATETIME", "'2021-03-14 02:30:00'", "2021-03-14 02:30:00.0"),
        type(
            "DATETIME(6)",
            "'1000-01-01'",
            "1000-01-01 00:00:00.0",
            "'9999-12-31 23:59:59.999999'",
            "9999-12-31 23:59:59.999999"),
        type(
            "TIMESTAMP(3)",
            "'2021-11-07 05:30:00'",
            "2021-11-07 05:30:00.0",
            "'2021-11-07 06:30:00.5'",
            "2021-11-07 06:30:00.5"));
  }

  @Override
  List<String> writeModes() {
    return List.of("SET GLOBAL local_infile = ON", "SET GLOBAL local_infile = OFF");
  }

  @Override
  String sameValue(String type) {
    return "a.v <=> b.v AND CAST(a.v AS BINARY) <=> CAST(b.v AS BINARY)";
  }

  @Override
  String quote(String name) {
    return '`' + name.replace("`", "``") + '`';
  }

  @Override
  String caseBlindText() {
    return "VARCHAR(9) COLLATE utf8mb4_general_ci";
  }

  @Override
  String autoNumber() {
    return "INT AUTO_INCREMENT";
  }

  @Override
  void createSaleRoutines() throws SQLException {
    String parameters = "(a INT, b VARCHAR(9), c DECIMAL(5,2), d DATETIME(6))";
    String insert = " INSERT INTO t VALUES (a, b, c, d)";
    db.execute("CREATE PROCEDURE add_sale" + parameters + insert);
    db.execute(
        "CREATE FUNCTION count_sale%s RETURNS INT BEGIN%s; RETURN 1; END"
            .formatted(parameters, insert));
  }

  @Override
  String localTimestamp() {
    return "DATETIME";
  }
}
