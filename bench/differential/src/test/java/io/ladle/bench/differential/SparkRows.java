package io.ladle.bench.differential;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;

/** The same rows as a MySQL table and as a Spark view, each made from literals and named source. */
final class SparkRows {
  /** Enough for several row groups and stripes. */
  static final int COUNT = 2400;

  /** The rows whose instant is in whole milliseconds. */
  static final String IN_MILLISECONDS = "kind <> 'micros'";

  /** The rows with no timestamp before 1900. They still have dates before 1582. */
  static final String SINCE_1900 = "kind <> 'old'";

  /** {@code moment} is an instant, as its time in UTC, and {@code reading} is in no zone. */
  private record Field(String name, String mySql, String spark) {}

  private static final List<Field> FIELDS =
      List.of(
          new Field("kind", "TEXT", "STRING"),
          new Field("flag", "BOOLEAN", "BOOLEAN"),
          new Field("tiny", "TINYINT", "TINYINT"),
          new Field("big", "BIGINT", "BIGINT"),
          new Field("single", "FLOAT", "FLOAT"),
          new Field("wide", "DOUBLE", "DOUBLE"),
          new Field("d9", "DECIMAL(9,2)", "DECIMAL(9,2)"),
          new Field("d18", "DECIMAL(18,4)", "DECIMAL(18,4)"),
          new Field("d38", "DECIMAL(38,10)", "DECIMAL(38,10)"),
          new Field("words", "TEXT", "STRING"),
          new Field("bytes", "BLOB", "BINARY"),
          new Field("day", "DATE", "DATE"),
          new Field("reading", "DATETIME(6)", "TIMESTAMP_NTZ"),
          new Field("moment", "DATETIME(6)", "STRING"),
          new Field("clock", "DATETIME(6)", "STRING"));

  /** {@code clock} is what the clocks of {@link Tools#ZONE} showed at {@code moment}. */
  private static final List<String> ROWS =
      """
      'plain', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL
      'plain', '0', '0', '0', '0', '0', '0', '0', '0', '', X'', '1970-01-01', \
      '1970-01-01 00:00:00', '1970-01-01 00:00:00', '1969-12-31 19:00:00'
      'plain', '1', '-128', '-9223372036854775808', '-3.4E38', '-1.7976931348623157E308', \
      '-9999999.99', '-99999999999999.9999', '-9999999999999999999999999999.9999999999', \
      'null', X'00FF', '0001-01-01', \
      '1900-01-01 00:00:00', '2021-03-14 06:59:59.999', '2021-03-14 01:59:59.999'
      'plain', '1', '127', '9223372036854775807', '16777216', '4.9E-324', \
      '9999999.99', '99999999999999.9999', '9999999999999999999999999999.9999999999', \
      'say "hi", \\\\ 名😀', X'5C4E', '1582-10-04', \
      '2021-03-14 03:00:00', '2021-03-14 07:00:00', '2021-03-14 03:00:00'
      'plain', '0', '-1', '-1', '0.1', '0.1', '-0.01', '-0.0001', '-0.0000000001', \
      'two\\nlines', X'0A', '1582-10-15', \
      '2021-11-07 01:30:00', '2021-11-07 05:30:00', '2021-11-07 01:30:00'
      'plain', '0', '1', '1', '1.5', '1E22', '1.28', '3.2768', '0.0000000128', \
      'a\\\\b', X'80', '1899-12-31', \
      '1969-12-31 23:59:58.5', '2021-11-07 06:30:00', '2021-11-07 01:30:00'
      'micros', '1', '2', '2', '2', '2', '2', '2', '2', ' padded ', X'20', '9999-12-31', \
      '9999-12-31 23:59:59.999999', '1960-06-01 16:00:00.000001', '1960-06-01 12:00:00.000001'
      'old', '1', '3', '3', '3', '3', '3', '3', '3', 'old', X'03', '1000-03-01', \
      '1500-01-01 00:00:00.5', '1500-06-01 16:56:02.25', '1500-06-01 12:00:00.25'
      'old', '1', '4', '4', '4', '4', '4', '4', '4', 'older', X'04', '1500-02-28', \
      '1850-01-01 00:00:00', '1850-01-01 16:56:02', '1850-01-01 12:00:00'
      """
          .lines()
          .toList();

  static final List<String> COLUMNS =
      Tools.words(
          List.of("id"),
          FIELDS.stream().map(Field::name).filter(name -> !name.equals("clock")).toList());

  private SparkRows() {}

  /** Also makes the empty table {@code loaded}, which has a column for the name of a file. */
  static String mySqlTables() {
    return """
        CREATE TABLE seed (n INT, %s);
        INSERT INTO seed VALUES %s;
        SET cte_max_recursion_depth = %d;
        CREATE TABLE source WITH RECURSIVE ids (id) AS (SELECT 0 UNION ALL SELECT id + 1 FROM ids WHERE id + 1 < %3$d)
          SELECT id, seed.* FROM ids JOIN seed ON n = id %% %d;
        ALTER TABLE source ADD stamp TIMESTAMP(6);
        UPDATE source SET stamp = moment WHERE YEAR(moment) > 2000;
        CREATE TABLE loaded SELECT SPACE(40) AS variant, %s FROM source LIMIT 0
        """
        .formatted(
            FIELDS.stream().map(field -> field.name + " " + field.mySql).collect(joining(", ")),
            values(),
            COUNT,
            ROWS.size(),
            String.join(", ", COLUMNS));
  }

  static String sparkView() {
    String casts =
        FIELDS.stream()
            .filter(field -> COLUMNS.contains(field.name))
            .map(
                field ->
                    field.name.equals("moment")
                        ? "CAST(moment || 'Z' AS TIMESTAMP) AS moment"
                        : "CAST(%s AS %s) AS %1$s".formatted(field.name, field.spark))
            .collect(joining(", "));
    return "CACHE TABLE source AS SELECT /*+ COALESCE(1) */ id, %s FROM range(%d) JOIN (VALUES %s) AS seed (n, %s) ON n = id %% %d"
        .formatted(
            casts,
            COUNT,
            values(),
            FIELDS.stream().map(Field::name).collect(joining(", ")),
            ROWS.size());
  }

  private static String values() {
    return IntStream.range(0, ROWS.size())
        .mapToObj(n -> "(" + n + ", " + ROWS.get(n) + ")")
        .collect(joining(", "));
  }
}
