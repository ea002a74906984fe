package io.ladle.engine.format.avro;

import static io.ladle.engine.format.RowFiles.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.engine.LadleException;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.format.RowFiles;
import io.ladle.engine.plan.Compression;
import io.ladle.engine.plan.TextFormat;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files from Avro's own writer. Schemas and records are JSON, with ' for a quote. */
class AvroReaderTest {
  private final AvroFormat format =
      new AvroFormat(RowFiles.settings(TextFormat.csv().build(), Compression.NONE));
  private final DataFileWriter<Object> writer = new DataFileWriter<>(new GenericDatumWriter<>());
  private final List<Long> blockEnds = new ArrayList<>();
  private Path file;

  @BeforeEach
  void nameFile(@TempDir Path folder) {
    file = folder.resolve("part.avro");
  }

  /** Writes a block for every three records. */
  private void write(String fields, String... records) throws IOException {
    Schema schema =
        new Schema.Parser()
            .parse(
                "{'type':'record','name':'r','fields':[%s]}".formatted(fields).replace('\'', '"'));
    try (var out = writer.create(schema, file.toFile())) {
      for (int i = 0; i < records.length; i++) {
        if (i % 3 == 0) {
          blockEnds.add(out.sync());
        }
        var json = DecoderFactory.get().jsonDecoder(schema, records[i].replace('\'', '"'));
        out.append(new GenericDatumReader<>(schema).read(null, json));
      }
    }
  }

  private List<Column> schema() throws IOException {
    return format.schemaOf(RowFiles.input(file));
  }

  private List<List<String>> read() throws Exception {
    return RowFiles.read(format, file, schema());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'int'                                   | -7              | INTEGER | -7
          ['string','null']                       | {'string':'é'}  | TEXT    | é
          ['string','null']                       | null            | TEXT    |
          ['null','boolean']                      | {'boolean':true}| BOOLEAN | 1
          'null'                                  | null            | TEXT    |
          {'type':'enum','name':'e','symbols':['A','B']} | 'B'      | TEXT    | B
          {'type':'fixed','name':'f','size':2}    | 'ab'            | BINARY  | ab
          {'type':'string','logicalType':'uuid'}  | '0-1'           | TEXT    | 0-1
          {'type':'fixed','name':'f','size':16,'logicalType':'uuid'} | '0123456789abcdef' | TEXT | 30313233-3435-3637-3839-616263646566
          {'type':'bytes','logicalType':'decimal','precision':4,'scale':2}     | 'ÿ'  | DECIMAL | -0.01
          {'type':'bytes','logicalType':'decimal','precision':'4','scale':'1'} | 'A'  | DECIMAL | 6.5
          {'type':'fixed','name':'f','size':9,'logicalType':'decimal','precision':20} | 'ÿÿÿÿÿÿÿÿþ' | DECIMAL | -2
          {'type':'int','logicalType':'date'}         | -719162     | DATE    | 0001-01-01
          {'type':'int','logicalType':'time-millis'}  | 86399001    | TIME    | 23:59:59.001
          {'type':'long','logicalType':'time-micros'} | 1           | TIME    | 00:00:00.000001
          {'type':'long','logicalType':'time-nanos'}  | 1           | TIME    | 00:00:00.000000001
          {'type':'long','logicalType':'timestamp-millis'}       | -1 | INSTANT   | 1969-12-31 23:59:59.999
          {'type':'long','logicalType':'timestamp-micros'}       | -1 | INSTANT   | 1969-12-31 23:59:59.999999
          {'type':'long','logicalType':'timestamp-nanos'}        | 1  | INSTANT   | 1970-01-01 00:00:00.000000001
          {'type':'long','logicalType':'local-timestamp-millis'} | 1  | TIMESTAMP | 1970-01-01 00:00:00.001
          {'type':'long','logicalType':'local-timestamp-micros'} | 1  | TIMESTAMP | 1970-01-01 00:00:00.000001
          {'type':'long','logicalType':'local-timestamp-nanos'}  | -1 | TIMESTAMP | 1969-12-31 23:59:59.999999999
          """)
  void readsEveryFlatType(String type, String value, DataType expected, String cell)
      throws Exception {
    write("{'name':'v','type':" + type + "}", "{'v':" + value + "}");
    assertThat(schema()).map(Column::type).containsExactly(expected);
    assertThat(read()).containsExactly(row(cell));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          writer.time.zone=Asia/Tokyo,writer.proleptic=false | timestamp-millis | 0               | 1970-01-01 09:00:00
          writer.time.zone=UTC,writer.proleptic=false        | timestamp-millis | -62135769599999 | 0001-01-01 00:00:00.001
          writer.time.zone=UTC,writer.proleptic=false        | date             | -719164         | 0001-01-01
          writer.time.zone=UTC,writer.proleptic=true         | date             | -719162         | 0001-01-01
          writer.time.zone=UTC                               | date             | -719162         | !does not name its calendar
          writer.time.zone=Nowhere                           | timestamp-millis | 0               | !Nowhere
          writer.time.zone=UTC,writer.zone.conversion.legacy=true | timestamp-millis | -2208988800001 | !before 1900
          org.apache.spark.version=2.4.8                     | date             | -141428         | 1582-10-04
          org.apache.spark.version=2.4.8                     | date             | -171596         | !only the Julian calendar
          org.apache.spark.version=2.4.8                     | timestamp-micros | -2208988800000000 | 1900-01-01 00:00:00
          org.apache.spark.version=3.5.1                     | date             | -141428         | 1582-10-14
          org.apache.spark.version=3.5.1,org.apache.spark.legacyDateTime= | timestamp-micros | -2208988800000001 | !before 1900
          """)
  void convertsOrRefusesWhatHiveAndSparkShifted(
      String metadata, String logical, long stored, String expected) throws Exception {
    for (String entry : metadata.split(",")) {
      writer.setMeta(entry.split("=", 2)[0], entry.split("=", 2)[1]);
    }
    write(
        "{'name':'v','type':{'type':'%s','logicalType':'%s'}}"
            .formatted(logical.equals("date") ? "int" : "long", logical),
        "{'v':" + stored + "}");
    if (expected.startsWith("!")) {
      assertThatThrownBy(this::read)
          .hasMessageContainingAll("Column v, record 1 of", expected.substring(1));
    } else {
      assertThat(read()).containsExactly(row(expected));
    }
  }

  @Test
  void aNestedFieldIsRefusedOnlyIfItIsWanted() throws Exception {
    write(
        """
        {'name':'tags','type':{'type':'array','items':{'type':'map','values':'long'}}},
        {'name':'_1st','type':'int','columnName':'1st'},
        {'name':'either','type':['int','string']},
        {'name':'s','type':'string'}
        """,
        "{'tags':[{'a':1},{}],'_1st':5,'either':{'string':'x'},'s':'kept'}");
    List<Column> all = schema();
    assertThat(Column.names(all)).containsExactly("tags", "1st", "either", "s");
    assertThat(RowFiles.read(format, file, List.of(all.get(3), all.get(1))))
        .containsExactly(row("kept", "5"));
    assertThatThrownBy(this::read).hasMessageContainingAll("Column tags of", "type array");
    assertThatThrownBy(() -> RowFiles.read(format, file, all.subList(1, 3)))
        .hasMessageContainingAll("Column either of", "union");
  }

  @Test
  void aPointerToSqoopsLargeObjectIsNotTakenForTheObject() throws Exception {
    write("{'name':'v','type':'bytes'}", "{'v':'externalLob(lf,_lob/large_obj_0.lob,68,9)'}");
    assertThatThrownBy(this::read).hasMessageContainingAll("Column v, record 1", "_lob");
  }

  @ParameterizedTest
  @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2"})
  void readsEveryCodecAndNoFileThatEndsInsideABlock(String codec) throws Exception {
    writer.setCodec(CodecFactory.fromString(codec));
    write(
        "{'name':'v','type':'string'}",
        IntStream.range(0, 5).mapToObj(n -> "{'v':'row " + n + "'}").toArray(String[]::new));
    assertThat(read()).isEqualTo(IntStream.range(0, 5).mapToObj(n -> row("row " + n)).toList());

    byte[] whole = Files.readAllBytes(file);
    for (int length = 1; length < whole.length; length++) {
      if (!blockEnds.contains((long) length)) {
        Files.write(file, Arrays.copyOf(whole, length));
        assertThatThrownBy(this::read, "%d bytes", length)
            .isInstanceOf(LadleException.class)
            .hasMessageContainingAll("part.avro", "cut short");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\2a\2b", "\4a", "\1"})
  void aBlockMustHoldExactlyItsRecords(String oneRecord) throws Exception {
    Schema schema =
        new Schema.Parser()
            .parse(
                "{'type':'record','name':'r','fields':[{'name':'v','type':'string'}]}"
                    .replace('\'', '"'));
    try (var out = writer.create(schema, file.toFile())) {
      out.appendEncoded(ByteBuffer.wrap(oneRecord.getBytes(UTF_8)));
    }
    assertThatThrownBy(this::read).hasMessageContainingAll("damaged", "record 1");
  }
}
