package io.ladle.engine.format.orc;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.engine.Progress;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.FormatSettings;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.plan.OnLoss;
import io.ladle.engine.plan.TextFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.orc.CompressionKind;
import org.apache.orc.EncryptionAlgorithm;
import org.apache.orc.InMemoryKeystore;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The cells that come out of ORC files of each variety, and the stripes that go in. */
class OrcTest {
  private final Configuration configuration = new Configuration();
  private final Orc orc =
      new Orc(FormatSettings.of("t", TextFormat.csv().build(), Optional.empty(), 1, configuration));
  private final List<Integer> batchBytes = new ArrayList<>();
  private Path file;

  @BeforeEach
  void chooseFile(@TempDir Path scratch) {
    file = scratch.resolve("data.orc");
  }

  private InputFile input() throws IOException {
    return InputFile.under(new org.apache.hadoop.fs.Path(file.toUri()), configuration).get(0);
  }

  private List<String> rows() throws Exception {
    return rows(orc.schemaOf(input()));
  }

  private List<String> rows(List<Column> columns) throws Exception {
    List<String> rows = new ArrayList<>();
    ColumnBatch batch = new ColumnBatch(columns.size());
    try (BatchReader reader = orc.newReader(input(), columns)) {
      while (reader.read(batch)) {
        batchBytes.add(batch.bytes().size());
        for (int row = 0; row < batch.rows(); row++) {
          StringJoiner cells = new StringJoiner("|");
          for (int column = 0; column < batch.columns(); column++) {
            cells.add(batch.isNull(row, column) ? "null" : batch.string(row, column));
          }
          rows.add(cells.toString());
        }
      }
    }
    return rows;
  }

  private void assertReadsBack(PlainOrc writer, String... rows) throws Exception {
    writer.write(file, rows);
    assertThat(rows()).containsExactly(rows);
  }

  private int stripes() throws IOException {
    try (Reader reader =
        OrcFile.createReader(input().path(), OrcFile.readerOptions(configuration))) {
      return reader.getStripes().size();
    }
  }

  @ParameterizedTest
  @EnumSource
  void readsEveryPrimitiveWithEveryCodec(CompressionKind codec) throws Exception {
    PlainOrc writer =
        PlainOrc.of(
            "struct<a:boolean,b:tinyint,c:smallint,d:int,e:bigint,f:float,g:double,"
                + "h:decimal(5,2),i:decimal(38,38),j:string,k:char(5),l:varchar(5),m:binary>");
    writer.options().compress(codec);
    assertReadsBack(
        writer,
        "1|-128|-32768|-2147483648|-9223372036854775808|0.1|-Infinity|-1.50|-0."
            + "9".repeat(38)
            + "|👑|ab|名 |xyz",
        "0|0|0|0|0|NaN|4.9E-324|0.00|0." + "0".repeat(37) + "1||||",
        String.join("|", Collections.nCopies(13, "null")));
  }

  @Test
  void readsTheFirstVersionOfTheFormat() throws Exception {
    PlainOrc writer = PlainOrc.of("struct<a:int,b:string,c:decimal(5,2)>");
    writer.options().version(OrcFile.Version.V_0_11);
    assertReadsBack(writer, "1|a|1.25", "2||null");
  }

  @Test
  void repeatingVectorsGiveEveryRowItsValue() throws Exception {
    String[] rows = new String[3000];
    Arrays.fill(rows, "7|same||null|1.50|2020-01-31|2020-01-31 01:02:03|0.0|0.0");
    rows[1500] = "7|same||null|1.50|2020-01-31|2020-01-31 01:02:03|-0.0|-0.0";
    assertReadsBack(
        PlainOrc.of(
            "struct<a:int,b:string,c:string,d:double,e:decimal(5,2),f:date,g:timestamp,"
                + "h:float,i:double>"),
        rows);
  }

  @Test
  void julianDatesAndTheWritersZoneGiveWhatTheWriterSaw() throws Exception {
    assertReadsBack(
        PlainOrc.of("struct<day:date,stamp:timestamp>"),
        "0001-01-01|0001-01-01 00:00:00",
        "1582-10-04|1582-10-04 23:59:59.123456789",
        "1582-10-15|1582-10-15 00:00:00",
        "1969-12-31|1960-06-01 12:00:00.25",
        "2021-03-14|2021-03-14 03:30:00",
        "2021-11-07|2021-11-07 01:30:00",
        "9999-12-31|9999-12-31 23:59:59.999999999");
  }

  @Test
  void aTimestampWithLocalTimeZoneIsAnInstantInUtc() throws Exception {
    PlainOrc.of("struct<at:timestamp with local time zone>").write(file, "2021-07-01 08:00:00.5");
    assertThat(orc.schemaOf(input())).containsExactly(Column.of("at", DataType.INSTANT));
    assertThat(rows()).containsExactly("2021-07-01 12:00:00.5");
  }

  @Test
  void sparksTimestampWithoutAZoneIsNotANumber() throws Exception {
    PlainOrc writer = PlainOrc.of("struct<at:bigint>");
    writer.schema().getChildren().get(0).setAttribute("spark.sql.catalyst.type", "timestamp_ntz");
    writer.write(file, "-1");
    assertThat(orc.schemaOf(input())).containsExactly(Column.of("at", DataType.TIMESTAMP));
    assertThat(rows()).containsExactly("1969-12-31 23:59:59.999999");
  }

  @Test
  void everyStripeIsReadInBatchesOfAboutTheUsualSize() throws Exception {
    PlainOrc writer = PlainOrc.of("struct<id:int,body:string>");
    writer.options().stripeSize(1);
    assertReadsBack(
        writer,
        IntStream.range(0, 20_010)
            .mapToObj(id -> id + "|" + "x".repeat(id < 20_000 ? 200 : 300_000))
            .toArray(String[]::new));
    assertThat(stripes()).isEqualTo(5);
    assertThat(batchBytes.subList(0, batchBytes.size() - 1))
        .isNotEmpty()
        .allSatisfy(
            bytes ->
                assertThat(bytes / (double) FileFormat.EXPORT_BATCH_BYTES).isBetween(0.9, 1.3));
  }

  @Test
  void rowsAreComparedWithTheFootersCount() throws Exception {
    PlainOrc writer = PlainOrc.of("struct<id:int>");
    writer.options().compress(CompressionKind.NONE);
    writer.write(file, "1", "2", "3");
    // In the footer, the count is field 6 and the statistics that follow are field 7.
    String content = Files.readString(file, ISO_8859_1);
    assertThat(content).containsOnlyOnce("0\3:");
    Files.writeString(file, content.replace("0\3:", "0\4:"), ISO_8859_1);
    assertThatThrownBy(this::rows)
        .hasMessageContainingAll(file.toString(), "counts 4 rows, and 3 were read");
  }

  @Test
  void aCorruptStripeIsNamed() throws Exception {
    PlainOrc.of("struct<name:string>")
        .write(file, IntStream.range(0, 5000).mapToObj(n -> "n" + n * n).toArray(String[]::new));
    byte[] content = Files.readAllBytes(file);
    Arrays.fill(content, 3, content.length / 2, (byte) 0xff);
    Files.write(file, content);
    assertThatThrownBy(this::rows).hasMessage("The ORC file " + file + " is truncated or corrupt.");
  }

  @Test
  void anEncryptedColumnIsRefusedOnlyIfItIsWanted() throws Exception {
    PlainOrc writer = PlainOrc.of("struct<secret:string,id:int>");
    writer
        .options()
        .setKeyProvider(
            new InMemoryKeystore().addKey("key", EncryptionAlgorithm.AES_CTR_128, new byte[16]))
        .encrypt("key:secret");
    writer.write(file, "a|1");
    assertThatThrownBy(this::rows).hasMessageContainingAll("Column secret", "is encrypted");
    assertThat(rows(List.of(Column.of("id", DataType.INTEGER)))).containsExactly("1");
  }

  private void write(List<Column> columns, long memory, int batches, int rows, String value)
      throws IOException {
    Losses losses = new Losses(OnLoss.FAIL, columns, new Progress(line -> {}));
    ColumnBatch batch = new ColumnBatch(columns.size());
    try (BatchWriter writer =
        new OrcWriter(Files.newOutputStream(file), columns, losses, CompressionKind.NONE, memory)) {
      for (int i = 0; i < batches * rows; i++) {
        int row = batch.addRow(i);
        for (int column = 0; column < columns.size(); column++) {
          batch.setAscii(row, column, value.formatted(i));
        }
        if (batch.rows() == rows) {
          writer.write(batch);
          batch.clear();
        }
      }
    }
  }

  @Test
  void aFewLargeRowsEndAStripe() throws Exception {
    write(List.of(Column.of("body", DataType.TEXT)), 2 << 20, 16, 1, "%500000d");
    assertThat(stripes()).isBetween(5, 9);
    assertThat(rows()).hasSize(16).doesNotHaveDuplicates();
  }

  @Test
  void manyTextColumnsDoNotEndAStripeByThemselves() throws Exception {
    List<Column> columns =
        IntStream.range(0, 300).mapToObj(i -> Column.of("c" + i, DataType.TEXT)).toList();
    write(columns, 20 << 20, 10, 20, "%d");
    assertThat(stripes()).isEqualTo(1);
  }

  @Test
  void integersKeepTheirWidth() throws Exception {
    List<Column> columns =
        IntStream.of(8, 16, 32, 64)
            .mapToObj(bits -> Column.of("i" + bits, DataType.INTEGER, bits, 0))
            .toList();
    write(columns, 20 << 20, 1, 1, "-128");
    assertThat(OrcTypes.schemaOf(columns))
        .hasToString("struct<i8:tinyint,i16:smallint,i32:int,i64:bigint>");
    assertThat(orc.schemaOf(input())).isEqualTo(columns);
    assertThat(rows()).containsExactly("-128|-128|-128|-128");
  }

  @Test
  void anInstantIsAPlainTimestampThatLadleKnowsAgain() throws Exception {
    List<Column> columns =
        List.of(Column.of("a", DataType.INSTANT), Column.of("b", DataType.TIMESTAMP));
    write(columns, 20 << 20, 1, 3000, "2021-11-07 01:30:00.%04d1");
    assertThat(OrcTypes.schemaOf(columns)).hasToString("struct<a:timestamp,b:timestamp>");
    assertThat(orc.schemaOf(input())).isEqualTo(columns);
    assertThat(rows())
        .hasSize(3000)
        .doesNotHaveDuplicates()
        .endsWith("2021-11-07 01:30:00.29991|2021-11-07 01:30:00.29991");
  }
}
