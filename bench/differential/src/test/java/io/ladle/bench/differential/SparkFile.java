package io.ladle.bench.differential;

import static io.ladle.bench.differential.SparkRows.COLUMNS;
import static io.ladle.bench.differential.SparkRows.IN_MILLISECONDS;
import static io.ladle.bench.differential.SparkRows.SINCE_1900;
import static io.ladle.bench.differential.Tools.words;

import java.util.List;

/**
 * One file that Spark writes: some of the source's rows and columns, with this name in each row.
 */
record SparkFile(
    String name, String using, String rows, List<String> columns, List<String> settings) {
  private static final String ALL = "TRUE";
  private static final String PARQUET =
      "parquet OPTIONS ('parquet.block.size' 2048, 'parquet.writer.version' '%s', compression '%s')";
  private static final String ORC = "orc OPTIONS ('orc.stripe.row.count' 1000, compression '%s')";

  static final List<SparkFile> WITH_INSTANTS =
      List.of(
          parquet("int96", "v1", "snappy", ALL, "INT96", "CORRECTED", false),
          parquet("int96-legacy", "v2", "gzip", SINCE_1900, "INT96", "LEGACY", true),
          parquet("micros", "v2", "zstd", ALL, "TIMESTAMP_MICROS", "CORRECTED", false),
          parquet("micros-legacy", "v1", "zstd", SINCE_1900, "TIMESTAMP_MICROS", "LEGACY", false),
          parquet("millis", "v1", "gzip", IN_MILLISECONDS, "TIMESTAMP_MILLIS", "CORRECTED", true),
          avro("avro", "snappy", ALL, "CORRECTED"),
          avro("avro-legacy", "zstandard", SINCE_1900, "LEGACY"));

  static final List<SparkFile> WITH_CLOCKS =
      List.of(
          new SparkFile("orc-zstd", ORC.formatted("zstd"), ALL, List.of()),
          new SparkFile("orc-snappy", ORC.formatted("snappy"), ALL, List.of()));

  static final List<SparkFile> SHIFTED =
      List.of(
          parquet("old-int96", "v1", "snappy", ALL, "INT96", "LEGACY", false),
          avro("old-avro", "deflate", ALL, "LEGACY"));

  /** Spark never rebases a timestamp in no zone, in whatever mode. */
  static final SparkFile OLD_READINGS =
      new SparkFile(
          "old-readings",
          "parquet",
          ALL,
          List.of("id", "day", "reading"),
          parquetSettings("INT96", "LEGACY", false));

  static final SparkFile OLD_AVRO_READINGS =
      new SparkFile("old-avro-readings", "avro", ALL, OLD_READINGS.columns, avroSettings("LEGACY"));

  static final SparkFile DEFAULT_CSV =
      new SparkFile("csv", "csv", ALL, List.of("id", "words"), List.of());
  static final SparkFile PLAIN_DEFAULT_CSV =
      new SparkFile(
          "csv-plain",
          "csv",
          "kind = 'plain' AND (tiny IS NULL OR tiny <> 127)",
          without("bytes", "reading", "moment"),
          List.of());
  static final SparkFile EXACT_CSV =
      new SparkFile(
          "csv-exact",
          "csv OPTIONS (escape '\"', ignoreLeadingWhiteSpace false, ignoreTrailingWhiteSpace false, timeZone 'UTC', timestampFormat 'yyyy-MM-dd HH:mm:ss.SSSSSS', timestampNTZFormat 'yyyy-MM-dd HH:mm:ss.SSSSSS')",
          ALL,
          without("bytes"),
          List.of());

  static final List<SparkFile> EVERY_FILE =
      words(
          WITH_INSTANTS,
          WITH_CLOCKS,
          SHIFTED,
          List.of(OLD_READINGS, OLD_AVRO_READINGS, DEFAULT_CSV, PLAIN_DEFAULT_CSV, EXACT_CSV));

  private SparkFile(String name, String using, String rows, List<String> settings) {
    this(name, using, rows, COLUMNS, settings);
  }

  List<String> statements() {
    String query =
        "SELECT '%s' AS variant, %s FROM source WHERE %s"
            .formatted(name, String.join(", ", columns), rows);
    return words(settings, List.of(writing(name, using, query)));
  }

  @Override
  public String toString() {
    return name;
  }

  private static SparkFile parquet(
      String name,
      String pages,
      String codec,
      String rows,
      String timestamps,
      String rebase,
      boolean legacyDecimals) {
    return new SparkFile(
        name,
        PARQUET.formatted(pages, codec),
        rows,
        parquetSettings(timestamps, rebase, legacyDecimals));
  }

  private static List<String> parquetSettings(
      String timestamps, String rebase, boolean legacyDecimals) {
    return List.of(
        "SET spark.sql.parquet.outputTimestampType=" + timestamps,
        "SET spark.sql.parquet.datetimeRebaseModeInWrite=" + rebase,
        "SET spark.sql.parquet.int96RebaseModeInWrite=" + rebase,
        "SET spark.sql.parquet.writeLegacyFormat=" + legacyDecimals);
  }

  private static SparkFile avro(String name, String codec, String rows, String rebase) {
    return new SparkFile(
        name, "avro OPTIONS (compression '" + codec + "')", rows, avroSettings(rebase));
  }

  private static List<String> avroSettings(String rebase) {
    return List.of("SET spark.sql.avro.datetimeRebaseModeInWrite=" + rebase);
  }

  static List<String> without(String... columns) {
    return COLUMNS.stream().filter(column -> !List.of(columns).contains(column)).toList();
  }

  static String writing(String folder, String using, String query) {
    return "INSERT OVERWRITE DIRECTORY '%s' USING %s %s".formatted(folder, using, query);
  }
}
