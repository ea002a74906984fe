package io.ladle.engine.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.engine.LadleException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.JulianFields;
import java.util.Map;
import org.apache.parquet.example.data.simple.NanoTime;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Dates and timestamps under the footers of Hive and Spark: converted or refused, never shifted.
 */
class WriterCalendarTest extends ParquetFixture {
  private static final String SPARK = "org.apache.spark.version";
  private static final String ZONE = "writer.time.zone";
  private static final Map<String, Map<String, String>> FOOTERS =
      Map.of(
          "other", Map.of(),
          "hive 2", Map.of(),
          "hive 3", Map.of(ZONE, "America/New_York"),
          "hive 4", Map.of(ZONE, "UTC", "writer.date.proleptic", "true"),
          "hive 4 legacy",
              Map.of(
                  ZONE,
                  "Asia/Shanghai",
                  "writer.date.proleptic",
                  "false",
                  "writer.zone.conversion.legacy",
                  "true"),
          "spark 1", Map.of("org.apache.spark.sql.parquet.row.metadata", "{}"),
          "spark 2.4", Map.of(SPARK, "2.4.8"),
          "spark 3.0", Map.of(SPARK, "3.0.3"),
          "spark 3.5", Map.of(SPARK, "3.5.1"),
          "spark 3.5 legacy",
              Map.of(
                  SPARK,
                  "3.5.1",
                  "org.apache.spark.legacyDateTime",
                  "",
                  "org.apache.spark.legacyINT96",
                  ""));

  /** Stores a value, which is given in the Gregorian calendar and UTC. */
  private void store(String writer, String type, LocalDateTime value) throws Exception {
    String field =
        Map.of("date", "int32 v (DATE)", "int64", "int64 v (TIMESTAMP(MILLIS,true))")
            .getOrDefault(type, "int96 v");
    example(
        "message %s { required %s; }"
            .formatted(writer.startsWith("hive") ? "hive_schema" : "m", field),
        FOOTERS.get(writer),
        row -> {
          switch (type) {
            case "date" -> row.add("v", (int) value.toLocalDate().toEpochDay());
            case "int64" -> row.add("v", value.toInstant(ZoneOffset.UTC).toEpochMilli());
            default ->
                row.add(
                    "v",
                    new NanoTime(
                        (int) value.getLong(JulianFields.JULIAN_DAY),
                        value.toLocalTime().toNanoOfDay()));
          }
        });
  }

  @ParameterizedTest
  @CsvSource({
    "hive 3, int96, 2021-07-01T02:00:00.123456789, TIMESTAMP, 2021-06-30 22:00:00.123456789",
    "hive 3, int96, 2021-01-01T12:00, TIMESTAMP, 2021-01-01 07:00:00",
    "hive 4 legacy, int96, 2021-01-01T12:00, TIMESTAMP, 2021-01-01 20:00:00",
    "hive 2, int96, 1969-12-31T23:59:59.5, INSTANT, 1969-12-31 23:59:59.5",
    "spark 2.4, int96, 1900-01-01T00:00, INSTANT, 1900-01-01 00:00:00",
    "spark 3.5, int96, 0001-01-01T00:00, INSTANT, 0001-01-01 00:00:00",
    "spark 3.0, int64, 0001-01-01T00:00, INSTANT, 0001-01-01 00:00:00",
    "spark 1, date, 0000-12-30T00:00, DATE, 0001-01-01",
    "spark 2.4, date, 1582-10-14T00:00, DATE, 1582-10-04",
    "spark 2.4, date, 1582-10-15T00:00, DATE, 1582-10-15",
    "spark 3.5 legacy, date, 0000-12-30T00:00, DATE, 0001-01-01",
    "hive 4 legacy, date, 0000-12-30T00:00, DATE, 0001-01-01",
    "hive 4, date, 0001-01-01T00:00, DATE, 0001-01-01",
    "spark 3.0, date, 1582-10-10T00:00, DATE, 1582-10-10",
    "other, date, 0001-01-01T00:00, DATE, 0001-01-01",
  })
  void isWhatTheWriterWasGiven(
      String writer, String type, LocalDateTime stored, String readAs, String expected)
      throws Exception {
    store(writer, type, stored);
    assertThat(read()).containsExactly(expected);
    assertThat(schema().get(0).type()).hasToString(readAs);
  }

  @ParameterizedTest
  @CsvSource({
    "hive 2, date, 1582-10-14T00:00, does not name its calendar",
    "hive 3, date, 0001-01-01T00:00, does not name its calendar",
    "hive 3, int96, 1582-10-14T00:00, before 1582-10-15",
    "hive 4 legacy, int96, 1899-12-31T00:00, before 1900-01-01",
    "spark 2.4, date, 1500-03-10T00:00, leap day",
    "spark 2.4, int64, 1899-12-31T23:59, before 1900-01-01",
    "spark 3.0, int96, 1899-12-31T23:59, before 1900-01-01",
    "spark 3.5 legacy, int96, 0001-01-01T00:00, before 1900-01-01",
  })
  void isRefusedIfThatCannotBeKnown(String writer, String type, LocalDateTime stored, String reason)
      throws Exception {
    store(writer, type, stored);
    assertThatThrownBy(this::read)
        .isInstanceOf(LadleException.class)
        .hasMessageContainingAll("Column v, record 1 of " + file, reason);
  }
}
