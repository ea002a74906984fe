package io.ladle.engine.format.avro;

import static io.ladle.engine.format.RowFiles.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.format.RowFiles;
import io.ladle.engine.plan.Compression;
import io.ladle.engine.plan.TextFormat;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Conversions;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.util.Utf8;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What Ladle writes, as Avro's own reader sees it. */
class AvroWriterTest {
  private static final List<Column> TEXT = List.of(Column.of("s", DataType.TEXT));

  private Path file;

  @BeforeEach
  void nameFile(@TempDir Path folder) {
    file = folder.resolve("part.avro");
  }

  private static AvroFormat format(Compression codec) {
    return new AvroFormat(RowFiles.settings(TextFormat.csv().build(), codec));
  }

  private DataFileReader<GenericRecord> open() throws IOException {
    GenericData model = new GenericData();
    model.addLogicalTypeConversion(new Conversions.DecimalConversion());
    model.addLogicalTypeConversion(new TimeConversions.DateConversion());
    model.addLogicalTypeConversion(new TimeConversions.TimestampMicrosConversion());
    model.addLogicalTypeConversion(new TimeConversions.LocalTimestampMicrosConversion());
    return new DataFileReader<>(file.toFile(), new GenericDatumReader<>(null, null, model));
  }

  private List<Object> values() throws IOException {
    List<Object> values = new ArrayList<>();
    try (var records = open()) {
      for (GenericRecord record : records) {
        record.getSchema().getFields().forEach(field -> values.add(record.get(field.pos())));
      }
    }
    return values;
  }

  @Test
  void everyTypeHasItsLogicalType() throws Exception {
    List<Column> columns =
        List.of(
            Column.of("a", DataType.BOOLEAN),
            Column.of("b", DataType.INTEGER, 32, 0),
            Column.of("c", DataType.INTEGER),
            Column.of("d", DataType.FLOAT),
            Column.of("e", DataType.DOUBLE),
            Column.of("f", DataType.TEXT),
            Column.of("g", DataType.BINARY),
            Column.of("h", DataType.DATE),
            Column.of("i", DataType.TIMESTAMP, 0, 6),
            Column.of("j", DataType.INSTANT, 0, 6));
    List<String> row =
        row(
            "1",
            "-2147483648",
            "-9223372036854775808",
            "0.1",
            "NaN",
            "名称",
            "\0\1",
            "1582-10-10",
            "2021-03-14 02:30:00.000001",
            "1969-12-31 23:59:59.674123");
    List<List<String>> rows = List.of(row, Collections.nCopies(columns.size(), null));
    RowFiles.write(format(Compression.NONE), file, columns, rows);

    assertThat(values().subList(0, columns.size()))
        .containsExactly(
            true,
            Integer.MIN_VALUE,
            Long.MIN_VALUE,
            0.1f,
            Double.NaN,
            new Utf8("名称"),
            ByteBuffer.wrap(new byte[] {0, 1}),
            LocalDate.of(1582, 10, 10),
            LocalDateTime.parse("2021-03-14T02:30:00.000001"),
            Instant.parse("1969-12-31T23:59:59.674123Z"));
    assertThat(values().subList(columns.size(), 2 * columns.size())).containsOnlyNulls();
    assertThat(RowFiles.read(format(Compression.NONE), file, columns)).isEqualTo(rows);
  }

  @Test
  void decimalsKeepEveryDigit() throws Exception {
    List<String> numbers =
        List.of(
            "0.00",
            "1.27",
            "1.28",
            "-1.28",
            "-1.29",
            "7",
            "9999999999999999.99",
            "123456789012345678.91",
            "-" + "9".repeat(36) + ".99");
    RowFiles.write(
        format(Compression.NONE),
        file,
        List.of(Column.of("d", DataType.DECIMAL, 38, 2)),
        numbers.stream().map(List::of).toList());
    assertThat(values())
        .isEqualTo(numbers.stream().map(n -> new BigDecimal(n).setScale(2)).toList());
  }

  @Test
  void oddNamesBecomeLegalAndStayApart() throws Exception {
    List<String> names = List.of("1st", "a b", "a-b", "A_b", "a_b_2", "名", "select");
    List<Column> columns =
        names.stream().map(n -> Column.of(n, DataType.TEXT).inDatabase(Types.CHAR, true)).toList();
    RowFiles.write(format(Compression.NONE), file, columns, List.of());

    try (var records = open()) {
      Schema schema = records.getSchema();
      assertThat(schema.getProp("tableName")).isEqualTo("orders");
      assertThat(schema.getFields())
          .allMatch(field -> field.getProp("sqlType").equals("1"))
          .allMatch(field -> field.defaultVal() == JsonProperties.NULL_VALUE)
          .map(Schema.Field::name)
          .containsExactly("_1st", "a_b_3", "a_b_4", "A_b", "a_b_2", "_x540D", "select");
      assertThat(records.getMetaString("writer.proleptic")).isEqualTo("true");
      assertThat(records.hasNext()).isFalse();
    }
    assertThat(Column.names(format(Compression.NONE).schemaOf(RowFiles.input(file))))
        .isEqualTo(names);
  }

  @ParameterizedTest
  @CsvSource({
    "NONE,null",
    "GZIP,deflate",
    "DEFLATE,deflate",
    "SNAPPY,snappy",
    "ZSTD,zstandard",
    "BZIP2,bzip2"
  })
  void everyCodecWritesSeveralBlocks(Compression codec, String name) throws Exception {
    List<String> texts = IntStream.range(0, 40_000).mapToObj(n -> "row number " + n).toList();
    RowFiles.write(format(codec), file, TEXT, texts.stream().map(List::of).toList());
    try (var records = open()) {
      assertThat(records.getMetaString("avro.codec")).isEqualTo(name);
      assertThat(records.hasNext()).isTrue();
      assertThat(records.getBlockCount()).isLessThan(texts.size());
    }
    assertThat(values().stream().map(Object::toString).toList()).isEqualTo(texts);
  }

  @Test
  void lz4IsRefused() {
    assertThatThrownBy(() -> format(Compression.LZ4)).hasMessageContaining("no codec lz4");
  }

  @ParameterizedTest
  @EnumSource(names = {"NONE", "SNAPPY"})
  void aCellOfOneHundredMegabytesRoundTrips(Compression codec) throws Exception {
    List<List<String>> rows =
        Stream.of("before", "0123456789".repeat(10 << 20), "after").map(List::of).toList();
    RowFiles.write(format(codec), file, TEXT, rows);
    assertThat(RowFiles.read(format(codec), file, TEXT).equals(rows)).isTrue();
  }
}
