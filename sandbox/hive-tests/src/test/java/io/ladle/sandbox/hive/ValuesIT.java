package io.ladle.sandbox.hive;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every value arrives in Hive, whose zone is neither UTC nor this JVM's, and comes back. */
class ValuesIT extends HiveFixture {
  private static final String TABLE =
      """
      CREATE TABLE t (id INT PRIMARY KEY, tiny TINYINT, small SMALLINT, big BIGINT, huge BIGINT UNSIGNED, flag BIT(1),
        price DECIMAL(9,2), wide DECIMAL(38,10), wider DECIMAL(50,2), f FLOAT, d DOUBLE, day DATE, ms DATETIME(3), us DATETIME(6),
        moment TIMESTAMP NULL, span TIME(2), s VARCHAR(50), b VARBINARY(20));
      CREATE TABLE twin LIKE t;
      SET time_zone = '+00:00';
      INSERT INTO t VALUES
        (1, -128, -32768, -9223372036854775808, 18446744073709551615, 1, -9999999.99, 1234567890123456789012345678.0123456789,
          123456789012345678901234567890123456789012345678.25, 16777216, 1.7976931348623157e308, '1969-12-31', '1969-12-31 23:59:58.999', '1969-07-20 20:17:40.000001',
          '2024-11-03 08:30:00', '-838:59:58.25', CONCAT('tab\\t, lf\\n, cr\\r, ', CHAR(1), ' \\\\n 名称 🍲'), X'00FF0A5C01'),
        (2, 127, 32767, 9223372036854775807, 0, 0, 0.01, -0.0000000001, 0.01, 0.1, -0.1, '1000-01-01', '9999-12-31 23:59:59.999', '1900-01-01 00:00:00.123456',
          '1970-01-01 00:00:01', '25:00:00', 'null', ''),
        (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
      INSERT INTO t (id, s, b) VALUES (4, '\\\\N', 'abcd'), (5, '', 'null'), (6, 'ends in \\\\', NULL)
      """;

  private static final String NULLS = "|<null>".repeat(15);

  private static final List<String> IN_HIVE =
      List.of(
          "1|-128|-32768|-9223372036854775808|18446744073709551615|true|-9999999.99|1234567890123456789012345678.0123456789"
              + "|123456789012345678901234567890123456789012345678.25|1.6777216E7|1.7976931348623157E308|1969-12-31|1969-12-31 23:59:58.999|1969-07-20 20:17:40.000001"
              + "|2024-11-03 08:30:00.0|-838:59:58.25|tab\t, lf\n, cr\r, \1 \\n 名称 🍲|00ff0a5c01",
          "2|127|32767|9223372036854775807|0|false|0.01|-1E-10|0.01|0.1|-0.1|1000-01-01|9999-12-31 23:59:59.999|1900-01-01 00:00:00.123456"
              + "|1970-01-01 00:00:01.0|25:00:00.00|null|",
          "3" + NULLS + "|<null>|<null>",
          "4" + NULLS + "|\\N|61626364",
          "5" + NULLS + "||6e756c6c",
          "6" + NULLS + "|ends in \\|<null>");

  @BeforeEach
  void createTable() throws SQLException {
    db.execute(TABLE);
  }

  private void assertExports(String flags) throws SQLException {
    db.execute("TRUNCATE twin");
    succeed("export --table twin " + flags);
    assertThat(inDatabase("twin")).isEqualTo(inDatabase("t"));
    assertThat(db.rows("SELECT COUNT(*) FROM t JOIN twin USING (id) WHERE t.f <=> twin.f"))
        .containsExactly("6");
  }

  @ParameterizedTest
  @ValueSource(strings = {"textfile", "sequencefile", "parquetfile", "orcfile", "avrodatafile"})
  void aNewTableHasExactTypesAndValues(String format) throws Exception {
    succeed("import --table t --hive-import --as-" + format);

    boolean avro = format.startsWith("avro");
    assertThat(columns("t"))
        .containsExactly(
            "id int",
            avro ? "tiny int" : "tiny tinyint",
            avro ? "small int" : "small smallint",
            "big bigint",
            "huge decimal(20,0)",
            "flag boolean",
            "price decimal(9,2)",
            "wide decimal(38,10)",
            "wider string",
            "f float",
            "d double",
            "day date",
            "ms timestamp",
            avro ? "us string" : "us timestamp",
            "moment timestamp",
            "span string",
            "s string",
            "b binary");
    assertThat(inHive("t")).isEqualTo(IN_HIVE);
    // A job reads through other code than a plain SELECT does.
    assertThat(sorted(hive, "SELECT * FROM t ORDER BY id")).isEqualTo(IN_HIVE);
    assertThat(succeed("export --table twin --hive-table t").report().files()).isOne();
    assertExports("--hive-table t");
    environment.remove("LADLE_HIVE_URL");
    assertExports("--export-dir " + warehouse.resolve("t"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"textfile", "parquetfile", "orcfile", "avrodatafile"})
  void timesThatHivesOwnZoneAndCalendarSkipStayAsTheyAre(String format) throws Exception {
    db.execute(
        "CREATE TABLE times (day DATE, at DATETIME(3)); INSERT INTO times VALUES"
            + " ('1582-10-10', '2024-03-10 02:30:00'), ('0001-01-01', '0001-01-01 00:00:00.001'), ('9999-12-31', '1582-10-10 12:00:00'), ('1883-11-18', '1883-11-18 12:03:00')");
    succeed("import --table times --hive-import --as-" + format);

    assertThat(sorted(hive, "SELECT CAST(day AS STRING), CAST(`at` AS STRING) FROM times"))
        .containsExactly(
            "0001-01-01|0001-01-01 00:00:00.001",
            "1582-10-10|2024-03-10 02:30:00",
            "1883-11-18|1883-11-18 12:03:00",
            "9999-12-31|1582-10-10 12:00:00");
    db.execute("CREATE TABLE back LIKE times");
    succeed("export --table back --hive-table times");
    assertThat(db.rows("SELECT COUNT(*) FROM times NATURAL JOIN back")).containsExactly("4");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "STORED AS PARQUET",
        "STORED AS ORC",
        "STORED AS AVRO",
        "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe' WITH SERDEPROPERTIES ('field.delim'=',', 'escape.delim'='\\\\', 'serialization.escape.crlf'='true')"
      })
  void filesThatHiveWroteAreExported(String storage) throws Exception {
    succeed(
        "import --table t --hive-import --map-column-hive us="
            + (storage.endsWith("AVRO") ? "STRING,tiny=INT,small=INT" : "TIMESTAMP"));
    hive.execute("CREATE TABLE own " + storage + " AS SELECT * FROM t");

    boolean calendarUnstated = HIVE_3 && storage.startsWith("STORED");
    assertThat(succeed("export --table twin --hive-table own").report().files())
        .isEqualTo(calendarUnstated ? 0 : 1);
    assertThat(inDatabase("twin")).isEqualTo(inDatabase("t"));
    if (calendarUnstated) {
      assertThat(refusal(3, "export --table twin --export-dir " + warehouse.resolve("own")))
          .contains("does not name its calendar");
      db.execute("UPDATE t SET day = '1600-01-01' WHERE id = 2");
      succeed("import --table t --hive-import --hive-overwrite");
      hive.execute("INSERT OVERWRITE TABLE own SELECT * FROM t");
    }
    assertExports("--export-dir " + warehouse.resolve("own"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "STORED AS ORC TBLPROPERTIES ('transactional'='true')",
        "STORED AS PARQUET TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only')"
      })
  void whatOnlyHiveMayTouchGoesThroughHive(String storage) throws Exception {
    succeed(
        "import --table t --hcatalog-table t --create-hcatalog-table --hcatalog-storage-stanza",
        storage);

    assertThat(inHive("t")).isEqualTo(IN_HIVE);
    assertThat(warehouse.resolve("t").toFile().list()).noneMatch(name -> name.startsWith("part-"));
    assertThat(succeed("export --table twin --hcatalog-table t").report().files()).isZero();
    assertThat(inDatabase("twin")).isEqualTo(inDatabase("t"));
  }

  @Test
  void whatHivesOwnWritersWouldMoveIsRefused() throws Exception {
    hive.execute(
        "CREATE TABLE p (day DATE, moment TIMESTAMP) STORED AS PARQUET TBLPROPERTIES ('transactional'='true', 'transactional_properties'='insert_only')");
    String line = "import --hive-import --hive-table p --query";

    assertThat(refusal(3, line, "SELECT DATE '1582-10-05' day, NOW() moment"))
        .contains("Column day", "ten days");
    assertThat(
            refusal(
                3, line, "SELECT DATE '1582-10-04' day, TIMESTAMP '2024-03-10 02:30:00' moment"))
        .contains("Column moment", "America/Los_Angeles");
  }

  @Test
  void sqoopsTypesAndBytesAreKeptButForDecimalsAndNull() throws Exception {
    succeed(
        "import --table t --columns id,small,flag,price,f,day,ms,s --hive-import --sqoop-compatible --where",
        "id IN (2, 3) AND s IS NULL OR id = 4");
    db.execute("UPDATE t SET s = 'x' WHERE id = 2");
    succeed(
        "import --table t --columns id,small,flag,price,f,day,ms,s --hive-import --sqoop-compatible --where id=2");

    assertThat(columns("t"))
        .containsExactly(
            "id int",
            "small int",
            "flag boolean",
            "price decimal(9,2)",
            "f double",
            "day string",
            "ms string",
            "s string");
    assertThat(warehouse.resolve("t/part-m-00001"))
        .hasContent(
            "2|32767|false|0.01|0.1|1000-01-01|9999-12-31 23:59:59.999|x".replace('|', '\1'));
    assertThat(inHive("t")).contains("3" + "|<null>".repeat(7), "4" + "|<null>".repeat(6) + "|\\N");
    assertThat(
            refusal(
                3,
                "import --table t --columns id,small,flag,price,f,day,ms,s --hive-import --sqoop-compatible --where id=1"))
        .contains("Column s", "where id is '1'", "--hive-drop-import-delims");
  }
}
