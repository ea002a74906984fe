package io.ladle.bench.differential;

import static io.ladle.bench.differential.LadleCommand.BAD_DATA;
import static io.ladle.bench.differential.Tools.Tool.LADLE;
import static io.ladle.bench.differential.Tools.Tool.SQOOP;
import static io.ladle.bench.differential.Tools.assertSuccess;
import static io.ladle.bench.differential.Tools.words;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.bench.differential.Tools.Imported;
import io.ladle.bench.differential.Tools.Tool;
import io.ladle.testkit.MySqlServer;
import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Real Sqoop 1.4.7 against {@code bin/sqoop}. A seed and a round's number fix the whole round. */
class DifferentialIT {
  private static final long SEED = Long.getLong("differential.seed", 1);
  private static final int ROUNDS = Integer.getInteger("differential.rounds", 4);
  private static final List<String> NO_FLAGS = List.of();

  private static TestDatabase db;
  private static Tools tools;

  @BeforeAll
  static void start(@TempDir Path scratch) throws Exception {
    db = MySqlServer.shared().newDatabase();
    tools = new Tools(db, scratch);
  }

  @AfterAll
  static void stop() throws Exception {
    tools.close();
    db.close();
  }

  static IntStream rounds() {
    return IntStream.range(0, ROUNDS);
  }

  static IntStream everyFourthRound() {
    return IntStream.range(0, (ROUNDS + 3) / 4);
  }

  private static Random randomOf(int round) {
    return new Random(new SplittableRandom(SEED * 1_000_003 + round).nextLong());
  }

  @ParameterizedTest(name = "round {0}")
  @MethodSource("rounds")
  void textHasTheSameBytesOrIsRefused(int round) throws Exception {
    Random random = randomOf(round);
    TextRules rules = TextRules.random(random, round);
    RandomTable table = new RandomTable(db, "text" + round, random, 6, rules::holds);
    List<String> out = rules.flags("--");
    List<String> in = rules.flags("--input-");

    Imported sqoops = tools.importing(SQOOP, table.name, table.columns(), out);
    assertSameText(tools.importing(LADLE, table.name, table.columns(), out), sqoops, out);
    assertExports(LADLE, sqoops, in, table, table.columns(), "TRUE");

    // Sqoop's export takes only LF for the end of a record.
    if (rules.line() == '\n') {
      List<String> some = words(out, List.of("--where", RandomTable.SINGLE_LINES));
      Imported ladles = tools.importing(LADLE, table.name, table.columnsButBlob(), some);
      assertExports(SQOOP, ladles, in, table, table.columnsButBlob(), RandomTable.SINGLE_LINES);
    }

    List<String> ambiguous = rules.ambiguousTexts();
    int choice = random.nextInt(ambiguous.size() + 1);
    if (choice < ambiguous.size()) {
      assertLossIsRefused(table, rules, table.columnOf("TEXT"), ambiguous.get(choice));
    } else {
      assertLossIsRefused(table, rules, table.columnOf("TINYINT(1)"), 4);
    }
  }

  private static void assertLossIsRefused(
      RandomTable table, TextRules rules, String column, Object value) throws Exception {
    db.update("UPDATE %s SET `%s` = ? WHERE id = 7".formatted(table.name, column), value);
    List<String> columns = table.columnsButBlob();
    List<String> flags = words(rules.flags("--"), List.of("--where", RandomTable.SINGLE_LINES));

    Imported refused = tools.importing(LADLE, table.name, columns, flags);
    assertThat(refused.outcome().status()).as("%s with %s", value, flags).isEqualTo(BAD_DATA);
    assertThat(refused.outcome().err()).contains("Column " + column + ",", "id is '7'");
    assertThat(refused.folder()).doesNotExist();

    Imported sqoops = tools.importing(SQOOP, table.name, columns, flags);
    List<String> allowing = words(flags, List.of("--on-loss", "allow"));
    assertSameText(tools.importing(LADLE, table.name, columns, allowing), sqoops, allowing);

    if (rules.line() == '\n') {
      // The loss is real: Sqoop does not get the table back from its own file.
      tools.exporting(SQOOP, table.twin, columns, sqoops.folder(), rules.flags("--input-"));
      assertThat(table.takeExported(columns))
          .isNotEqualTo(table.rows(columns, RandomTable.SINGLE_LINES));
    }
  }

  @ParameterizedTest(name = "round {0}")
  @MethodSource("everyFourthRound")
  void avroHasTheSameSchemaAndValues(int round) throws Exception {
    RandomTable table = new RandomTable(db, "avro" + round, randomOf(round), 3, text -> true);
    List<String> avro = words(List.of("--as-avrodatafile"), codecOf(round));
    Imported sqoops = tools.importing(SQOOP, table.name, table.columns(), avro);
    Imported ladles = tools.importing(LADLE, table.name, table.columns(), avro);
    assertSameLines(avroOf(ladles), avroOf(sqoops), avro);

    assertExports(LADLE, sqoops, NO_FLAGS, table, table.columns(), "TRUE");
    assertExports(SQOOP, ladles, NO_FLAGS, table, table.plainlyNamedColumnsButBlob(), "TRUE");
  }

  @ParameterizedTest(name = "round {0}")
  @MethodSource("everyFourthRound")
  void ladleExportsSqoopsSequenceFileAndEvalPrintsTheSame(int round) throws Exception {
    RandomTable table = new RandomTable(db, "sequence" + round, randomOf(round), 6, text -> true);
    List<String> flags = words(List.of("--as-sequencefile"), codecOf(round + 1));
    Imported sqoops = tools.importing(SQOOP, table.name, table.columns(), flags);
    assertExports(LADLE, sqoops, NO_FLAGS, table, table.columns(), "TRUE");

    // Sqoop's eval alone shows a YEAR as a date.
    db.execute("ALTER TABLE %s DROP `%s`".formatted(table.name, table.columnOf("YEAR")));
    String query = "SELECT *, id + 0.5 AS half FROM " + table.name;
    assertSameLines(linesOf(tools.eval(LADLE, query)), linesOf(tools.eval(SQOOP, query)), query);
  }

  @ParameterizedTest(name = "round {0}")
  @MethodSource("everyFourthRound")
  void ladleExportsTheParquetThatSqoopWritesThroughKite(int round) throws Exception {
    RandomTable table = new RandomTable(db, "kite" + round, randomOf(round), 3, text -> true);
    List<String> columns = table.plainlyNamedColumnsButBlob();
    Imported sqoops = tools.importing(SQOOP, table.name, columns, List.of("--as-parquetfile"));
    assertThat(sqoops.succeeded().resolve(".metadata/descriptor.properties")).exists();
    assertExports(LADLE, sqoops, NO_FLAGS, table, columns, "TRUE");
  }

  @Test
  void avroRefusesMicrosecondsAndHasSqoopsDecimalsOnRequest() throws Exception {
    db.execute(
        """
        CREATE TABLE fine (price DECIMAL(20,2), stamp DATETIME(6));
        INSERT INTO fine VALUES (-123456789012345678.91, '2019-01-02 13:49:13.674123'), (0, NULL)
        """);
    List<String> columns = List.of("price", "stamp");
    List<String> flags =
        List.of("-Dsqoop.avro.logical_types.decimal.enable=true", "--as-avrodatafile");
    assertThat(tools.importing(LADLE, "fine", columns, flags).outcome().status())
        .isEqualTo(BAD_DATA);
    List<String> allowing = words(flags, List.of("--on-loss", "allow"));
    assertThat(avroOf(tools.importing(LADLE, "fine", columns, allowing)))
        .isEqualTo(avroOf(tools.importing(SQOOP, "fine", columns, flags)));
  }

  /** Sqoop changes each of these values, or writes what its own export does not read. */
  @Test
  void whereSqoopsTextIsWrongLadlesIsExact() throws Exception {
    db.execute(
        """
        CREATE TABLE exact (f FLOAT, t TIME(3), cr TEXT);
        INSERT INTO exact VALUES (16777216, '10:00:00.5', 'a\\rb')
        """);
    List<String> columns = List.of("f", "t", "cr");
    List<String> flags = List.of("--escaped-by", "^");
    assertThat(tools.importing(SQOOP, "exact", columns, flags).text())
        .isEqualTo("1.67772E7,10:00:00,a\rb\n");
    assertThat(tools.importing(LADLE, "exact", columns, flags).text())
        .isEqualTo("1.6777216E7,10:00:00.5,a^\rb\n");
  }

  @Test
  void hivesDelimitersAreReplacedAlike() throws Exception {
    RandomTable table = new RandomTable(db, "hive", randomOf(0), 6, text -> true);
    List<String> flags =
        List.of(
            "--fields-terminated-by",
            "\\001",
            "--hive-delims-replacement",
            "<>",
            "--null-string",
            "NIL");
    assertSameText(
        tools.importing(LADLE, table.name, table.columns(), flags),
        tools.importing(SQOOP, table.name, table.columns(), flags),
        flags);
  }

  private static List<String> codecOf(int round) {
    return round % 3 == 0
        ? NO_FLAGS
        : List.of("--compression-codec", round % 3 == 1 ? "deflate" : "snappy");
  }

  private static void assertExports(
      Tool tool,
      Imported files,
      List<String> flags,
      RandomTable table,
      List<String> columns,
      String condition)
      throws Exception {
    assertSuccess(tools.exporting(tool, table.twin, columns, files.succeeded(), flags));
    assertSameLines(
        table.takeExported(columns), table.rows(columns, condition), tool + " " + flags);
  }

  private static void assertSameText(Imported ladles, Imported sqoops, List<String> flags)
      throws IOException {
    assertSameLines(linesOf(ladles.text()), linesOf(sqoops.text()), flags);
  }

  /** Cuts after anything that may end a record, only so that a difference is shown in short. */
  private static List<String> linesOf(String text) {
    return List.of(text.split("(?<=[\n;\2])", -1));
  }

  private static void assertSameLines(List<String> actual, List<String> expected, Object context) {
    Tools.assertSameLines(actual, expected, "seed " + SEED + ", " + context);
  }

  /** Returns the schema, the codec and then each record. */
  private static List<String> avroOf(Imported imported) throws IOException {
    try (DataFileReader<GenericRecord> file =
        new DataFileReader<>(
            imported.succeeded().resolve("part-m-00000.avro").toFile(),
            new GenericDatumReader<>())) {
      List<String> lines = new ArrayList<>(List.of(file.getSchema().toString()));
      lines.add(Objects.toString(file.getMetaString("avro.codec"), "null"));
      file.forEach(record -> lines.add(record.toString()));
      return lines;
    }
  }
}
