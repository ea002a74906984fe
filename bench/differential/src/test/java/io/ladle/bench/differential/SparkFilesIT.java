package io.ladle.bench.differential;

import static io.ladle.bench.differential.LadleCommand.BAD_DATA;
import static io.ladle.bench.differential.SparkFile.DEFAULT_CSV;
import static io.ladle.bench.differential.SparkFile.EXACT_CSV;
import static io.ladle.bench.differential.SparkFile.OLD_AVRO_READINGS;
import static io.ladle.bench.differential.SparkFile.OLD_READINGS;
import static io.ladle.bench.differential.SparkFile.PLAIN_DEFAULT_CSV;
import static io.ladle.bench.differential.SparkFile.WITH_CLOCKS;
import static io.ladle.bench.differential.SparkFile.WITH_INSTANTS;
import static io.ladle.bench.differential.SparkFile.without;
import static io.ladle.bench.differential.SparkFile.writing;
import static io.ladle.bench.differential.Tools.assertSameLines;
import static io.ladle.bench.differential.Tools.assertSuccess;
import static io.ladle.bench.differential.Tools.words;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.bench.spark.SparkLauncher;
import io.ladle.bench.sqoop.SqoopSession.Outcome;
import io.ladle.testkit.MySqlServer;
import io.ladle.testkit.PyArrow;
import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Ladle and real Spark read each other's files. Spark starts once, and does all its part then. */
class SparkFilesIT {
  private static final List<String> EMPTY_IS_NULL = List.of("--input-null-string", "");

  private static Path scratch;
  private static TestDatabase db;
  private static LadleCommand ladle;

  @BeforeAll
  static void runSpark(@TempDir Path folder) throws Exception {
    scratch = folder;
    db = MySqlServer.shared().newDatabase();
    ladle = new LadleCommand("bin/ladle", db, scratch);
    db.execute(SparkRows.mySqlTables());
    // The session needs the zone's name. No TIMESTAMP is written in it, so its rules do not matter.
    db.execute(
        """
        INSERT INTO mysql.time_zone VALUES (1, 'N');
        INSERT INTO mysql.time_zone_name VALUES ('%s', 1);
        INSERT INTO mysql.time_zone_transition_type VALUES (1, 0, -18000, 0, 'EST')
        """
            .formatted(Tools.ZONE));

    List<String> script = new ArrayList<>(List.of(SparkRows.sparkView()));
    SparkFile.EVERY_FILE.forEach(variant -> script.addAll(variant.statements()));
    script.add(showing("source", "source", "IF(YEAR(moment) > 2000, moment, NULL)"));
    for (String format : List.of("parquet", "orc")) {
      assertSuccess(
          ladle.run(
              "import",
              List.of(
                  "--table",
                  "source",
                  "-m",
                  "1",
                  "--as-" + format + "file",
                  "--target-dir",
                  format)));
      // In ORC an instant is its time in UTC, which Spark takes for a time in its own zone.
      String instant = format.equals("orc") ? "CAST(stamp || 'Z' AS TIMESTAMP)" : "stamp";
      script.add(showing(format, format + ".`" + scratch.resolve(format) + "`", instant));
    }

    // Compiling each query takes longer than interpreting it for so few rows.
    List<String> interpreted =
        List.of(
            "-Dspark.sql.codegen.wholeStage=false", "-Dspark.sql.codegen.factoryMode=NO_CODEGEN");
    Path log = scratch.resolve("spark.log");
    Process spark =
        new SparkLauncher(Tools.CHECKOUT, words(Tools.JVM_OPTIONS, interpreted))
            .script(scratch, script)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    assertThat(spark.waitFor()).as(Files.readString(log)).isZero();
  }

  /** Has Spark spell the rows that it finds, with numbers, dates and times in their own types. */
  private static String showing(String name, String relation, String instant) {
    String query =
        "SELECT to_json(struct(CAST(flag AS INT) AS flag, %s, CAST(reading AS STRING) AS reading, unix_micros(%s) AS instant)) FROM %s";
    return writing(
        name + "-shown",
        "text",
        query.formatted(
            String.join(", ", without("flag", "reading", "moment")), instant, relation));
  }

  @AfterAll
  static void stop() throws Exception {
    db.close();
  }

  @Test
  void sparkHasWrittenEachVariety() throws Exception {
    List<Path> files = new ArrayList<>();
    for (SparkFile variant : words(WITH_INSTANTS.subList(0, 5), WITH_CLOCKS)) {
      files.add(fileOf(variant.name()));
    }
    assertThat(
            PyArrow.run(
                """
                from pyarrow import orc, parquet
                for path in sys.argv[1:]:
                    if path.endswith('.orc'):
                        print(orc.ORCFile(path).nstripes > 1, orc.ORCFile(path).compression)
                        continue
                    footer = parquet.read_metadata(path)
                    chunks = {chunk.path_in_schema: chunk for chunk in map(footer.row_group(0).column, range(footer.num_columns))}
                    print(footer.num_row_groups > 1, chunks['id'].compression, 'DELTA_BINARY_PACKED' in chunks['id'].encodings,
                          *(chunks[name].physical_type[:5] for name in ('moment', 'd9', 'd18', 'd38')))
                """,
                files.toArray(Path[]::new)))
        .containsExactly(
            "True SNAPPY False INT96 INT32 INT64 FIXED",
            "True GZIP True INT96 FIXED FIXED FIXED",
            "True ZSTD True INT64 INT32 INT64 FIXED",
            "True ZSTD False INT64 INT32 INT64 FIXED",
            "True GZIP False INT64 FIXED FIXED FIXED",
            "True ZSTD",
            "True SNAPPY");
  }

  @Test
  void parquetAndAvroGiveTheSourceWithItsInstantsInUtc() throws Exception {
    assertLoads(WITH_INSTANTS, List.of(), "moment");
  }

  @Test
  void inTheWritersZoneOrcAndTheOthersGiveItsClocks() throws Exception {
    assertLoads(words(WITH_CLOCKS, WITH_INSTANTS), List.of("--time-zone", Tools.ZONE), "clock");
  }

  @Test
  void oldTimestampsInNoZoneAreExactInTheLegacyModeToo() throws Exception {
    assertLoads(List.of(OLD_READINGS, OLD_AVRO_READINGS), List.of(), "moment");
  }

  @ParameterizedTest
  @FieldSource("io.ladle.bench.differential.SparkFile#SHIFTED")
  void anInstantThatTheLegacyModeShiftedIsRefused(SparkFile variant) throws Exception {
    assertRefused(variant, "Column moment, record 8 of", "before 1900-01-01", "CORRECTED");
  }

  @Test
  void csvIsExactOnceItsNullsAreDeclared() throws Exception {
    assertRefused(PLAIN_DEFAULT_CSV, "column words", "--input-null-string");
    assertLoads(List.of(PLAIN_DEFAULT_CSV), EMPTY_IS_NULL, "moment");
    assertLoads(List.of(EXACT_CSV), EMPTY_IS_NULL, "moment");
  }

  @Test
  void theBackslashesOfSparksDefaultCsvAreRefused() throws Exception {
    Outcome outcome = export(List.of(DEFAULT_CSV), EMPTY_IS_NULL);
    assertThat(outcome.status()).isEqualTo(BAD_DATA);
    assertThat(outcome.err()).contains("Line 4 of", "Spark");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void sparkFindsTheSourceInLadlesFiles(String format) throws Exception {
    List<String> source = Files.readAllLines(fileOf("source-shown")).stream().sorted().toList();
    assertThat(source).hasSize(SparkRows.COUNT);
    assertSameLines(
        Files.readAllLines(fileOf(format + "-shown")).stream().sorted().toList(), source, format);
  }

  private static Path fileOf(String folder) throws IOException {
    try (Stream<Path> files = Files.list(scratch.resolve(folder))) {
      List<Path> parts =
          files.filter(file -> file.getFileName().toString().startsWith("part-")).toList();
      assertThat(parts).hasSize(1);
      return parts.get(0);
    }
  }

  /** Exports the files, which have the same columns, in one run. */
  private static Outcome export(List<SparkFile> variants, List<String> flags) throws Exception {
    db.execute("TRUNCATE loaded");
    // A single folder is exported as Spark left it, with its markers and checksums.
    Path folder = scratch.resolve(variants.get(0).name());
    if (variants.size() > 1) {
      folder = Files.createTempDirectory(scratch, "files");
      for (SparkFile variant : variants) {
        Path file = fileOf(variant.name());
        Files.copy(file, folder.resolve(file.getFileName()));
      }
    }
    String columns = "variant," + String.join(",", variants.get(0).columns());
    return ladle.run(
        "export",
        words(
            List.of("--table", "loaded", "--columns", columns, "--export-dir", folder.toString()),
            flags));
  }

  private static void assertRefused(SparkFile variant, String... words) throws Exception {
    Outcome outcome = export(List.of(variant), List.of());
    assertThat(outcome.status()).as(outcome.err()).isEqualTo(BAD_DATA);
    assertThat(outcome.err()).contains(words);
    assertThat(db.rows("SELECT id FROM loaded")).isEmpty();
  }

  /** {@code moments} is the source's column that the loaded {@code moment} must equal. */
  private static void assertLoads(List<SparkFile> variants, List<String> flags, String moments)
      throws Exception {
    assertSuccess(export(variants, flags));
    for (SparkFile variant : variants) {
      String select =
          variant.columns().stream()
              .map(SparkFilesIT::exactly)
              .collect(joining(", ", "SELECT ", " FROM %s WHERE %s ORDER BY id"));
      assertSameLines(
          db.rows(select.formatted("loaded", "variant = '" + variant.name() + "'")),
          db.rows(select.replace("moment", moments).formatted("source", variant.rows())),
          variant.name());
    }
  }

  /** Spelled by the server, since the driver rounds a FLOAT and knows no proleptic calendar. */
  private static String exactly(String column) {
    return switch (column) {
      case "bytes" -> "HEX(bytes)";
      case "single" -> "CONCAT(single + 0e0)";
      default -> "CONCAT(" + column + ")";
    };
  }
}
