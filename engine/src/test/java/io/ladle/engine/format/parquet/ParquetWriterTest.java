package io.ladle.engine.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.plan.Compression;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** DuckDB, which shares no code with the writer, reads what it wrote. */
class ParquetWriterTest extends ParquetFixture {
  /** A column, the type that DuckDB must see, and its least and greatest value. */
  private record Case(Column column, String duckType, String least, String greatest) {}

  private static final List<Case> CASES =
      List.of(
          new Case(Column.of("tiny", DataType.INTEGER, 8, 0), "TINYINT", "-128", "127"),
          new Case(Column.of("a b", DataType.INTEGER, 16, 0), "SMALLINT", "-32768", "32767"),
          new Case(Column.of("名称", DataType.INTEGER, 32, 0), "INTEGER", "-2147483648", "7"),
          new Case(Column.of("1.st", DataType.INTEGER), "BIGINT", "-1", "9223372036854775807"),
          new Case(Column.of("d2", DataType.DECIMAL, 2, 1), "DECIMAL(2,1)", "-9.9", "9.9"),
          new Case(Column.of("d7", DataType.DECIMAL, 7, 0), "DECIMAL(7,0)", "-129", "9999999"),
          decimal(18, 2),
          decimal(19, 0),
          decimal(38, 10),
          new Case(Column.of("wide", DataType.DECIMAL, 30, 2), "DECIMAL(30,2)", "-0.01", "2.56"),
          new Case(Column.of("f", DataType.FLOAT), "FLOAT", "-0.1", "3.1415927"),
          new Case(Column.of("d", DataType.DOUBLE), "DOUBLE", "-2.5", "0.30000000000000004"),
          new Case(Column.of("s", DataType.TEXT), "VARCHAR", "", "👑 crown"),
          new Case(Column.of("b", DataType.BINARY), "BLOB", "same start", "same start, longer"),
          new Case(Column.of("day", DataType.DATE), "DATE", "0001-01-01", "9999-12-31"),
          new Case(
              Column.of("local", DataType.TIMESTAMP, 0, 6),
              "TIMESTAMP",
              "1582-10-10 00:00:00",
              "2021-03-14 02:30:00.674123"));

  private static Case decimal(int precision, int scale) {
    String most = new BigDecimal("9".repeat(precision)).movePointLeft(scale).toPlainString();
    return new Case(
        Column.of("d" + precision, DataType.DECIMAL, precision, scale),
        "DECIMAL(%d,%d)".formatted(precision, scale),
        "-" + most,
        most);
  }

  @ParameterizedTest
  @CsvSource({
    "SNAPPY, SNAPPY, .snappy.parquet",
    "GZIP, GZIP, .gz.parquet",
    "ZSTD, ZSTD, .zstd.parquet",
    "LZ4, LZ4_RAW, .lz4raw.parquet",
    "NONE, UNCOMPRESSED, .parquet"
  })
  void valuesTypesAndBoundsAreExact(Compression codec, String stored, String extension)
      throws Exception {
    List<String> rows =
        List.of(
            CASES.stream().map(Case::greatest).collect(Collectors.joining("|")),
            CASES.stream().map(each -> NULL).collect(Collectors.joining("|")),
            CASES.stream().map(Case::least).collect(Collectors.joining("|")));
    // Once a column is plain; repeated, it has a dictionary.
    for (int copies : new int[] {1, 9}) {
      List<String> all = IntStream.range(0, 3 * copies).mapToObj(i -> rows.get(i % 3)).toList();
      write(writer(codec, CASES.stream().map(Case::column).toList()), all);

      assertThat(duck("SELECT COLUMNS(*)::VARCHAR FROM FILE")).isEqualTo(all);
      assertThat(read()).isEqualTo(all);
      assertThat(
              duck(
                  """
                  SELECT stats_min_value, stats_max_value, stats_null_count, compression,
                    contains(encodings, 'DICTIONARY') FROM parquet_metadata(FILE)"""))
          .isEqualTo(
              CASES.stream()
                  .map(
                      each ->
                          "%s|%s|%d|%s|%b"
                              .formatted(each.least, each.greatest, copies, stored, copies > 1))
                  .toList());
    }
    assertThat(duck("SELECT column_name, column_type FROM (DESCRIBE FROM FILE)"))
        .isEqualTo(CASES.stream().map(each -> each.column.name() + "|" + each.duckType).toList());
    assertThat(duck("SELECT DISTINCT type FROM parquet_schema(FILE) WHERE precision > 0"))
        .containsExactly("FIXED_LEN_BYTE_ARRAY");
    assertThat(format(codec).extension()).isEqualTo(extension);
  }

  @Test
  void instantsAreAdjustedToUtcAndANanHidesNoRow() throws Exception {
    List<Column> columns =
        List.of(
            Column.of("moment", DataType.INSTANT, 0, 6),
            Column.of("flag", DataType.BOOLEAN),
            Column.of("d", DataType.DOUBLE));
    write(
        writer(Compression.SNAPPY, columns),
        List.of("1970-01-01 00:00:01.5|1|NaN", "1969-12-31 23:59:59|0|-Infinity"));
    assertThat(duck("SELECT typeof(moment), epoch_us(moment), flag FROM FILE"))
        .containsExactly(
            "TIMESTAMP WITH TIME ZONE|1500000|true", "TIMESTAMP WITH TIME ZONE|-1000000|false");
    assertThat(duck("SELECT flag FROM FILE WHERE d < 0")).containsExactly("false");
    assertThat(duck("SELECT flag FROM FILE WHERE d = 'NaN'::DOUBLE")).containsExactly("true");
  }

  @Test
  void rowGroupsKeepToTheirMemoryAndEachHasItsOwnBounds() throws Exception {
    Random random = new Random(1);
    List<String> rows =
        IntStream.range(0, 150_000)
            .mapToObj(
                n ->
                    String.join(
                        "|",
                        "" + n,
                        // Few values at first, and then more than a dictionary holds.
                        "a long and common start " + random.nextInt(n < 25_000 ? 5 : 1 << 30),
                        n % 7 == 0 ? NULL : BigDecimal.valueOf(n / 100 - 700, 2).toPlainString(),
                        n < 30_000 ? NULL : "é".repeat(n % 11),
                        n > 20_000 ? NULL : "x"))
            .toList();
    List<Column> columns =
        List.of(
            Column.of("c0", DataType.INTEGER),
            Column.of("c1", DataType.TEXT),
            Column.of("c2", DataType.DECIMAL, 9, 2),
            Column.of("c3", DataType.TEXT),
            Column.of("c4", DataType.TEXT));
    PageCodec plain = new PageCodec(CompressionCodecName.UNCOMPRESSED);
    int memory = 7 << 20;
    write(new RowGroupWriter(Files.newOutputStream(file), columns, plain, memory, false), rows);

    assertThat(duck("SELECT COLUMNS(*)::VARCHAR FROM FILE")).isEqualTo(rows);
    assertThat(read()).isEqualTo(rows);
    assertThat(duck("SELECT row_group_bytes FROM parquet_metadata(FILE) WHERE column_id = 0"))
        .hasSizeGreaterThan(1)
        .allMatch(bytes -> Long.parseLong(bytes) < memory);
    assertThat(duck("SELECT encodings FROM parquet_metadata(FILE) WHERE column_id = 1").get(0))
        .matches("(?=.*PLAIN_DICTIONARY).*PLAIN\\b.*");
    for (int i = 0; i < columns.size(); i++) {
      String bounds =
          """
          SELECT bool_and((stats_min_value, stats_max_value, stats_null_count) IS NOT DISTINCT FROM (
            SELECT (min(c%1$d)::VARCHAR, max(c%1$d)::VARCHAR, count(*) - count(c%1$d)) FROM FILE
            WHERE c0 >= past - row_group_num_rows AND c0 < past))
          FROM (SELECT *, sum(row_group_num_rows) OVER (ORDER BY row_group_id) past
            FROM parquet_metadata(FILE) WHERE column_id = %1$d)""";
      assertThat(duck(bounds.formatted(i))).as("c" + i).containsExactly("true");
    }
  }

  @Test
  void aFileWithNoRowsHasItsColumns() throws Exception {
    writer(Compression.SNAPPY, List.of(Column.of("id", DataType.INTEGER))).close();
    assertThat(duck("SELECT count(id) FROM FILE")).containsExactly("0");
    assertThat(read()).isEmpty();
  }

  @Test
  void aCellOf100MegabytesArrivesWhole() throws Exception {
    byte[] cell = new byte[100 << 20];
    new Random(1).nextBytes(cell);
    List<Column> columns = List.of(Column.of("b", DataType.BINARY));
    ColumnBatch batch = new ColumnBatch(1);
    batch.set(batch.addRow(1), 0, cell);
    try (BatchWriter writer = writer(Compression.SNAPPY, columns)) {
      writer.write(batch);
    }
    assertThat(duck("SELECT octet_length(b) FROM FILE")).containsExactly("" + cell.length);
    try (BatchReader reader = reader(columns)) {
      assertThat(reader.read(batch)).isTrue();
    }
    assertThat(Arrays.mismatch(batch.copy(0, 0), cell)).isEqualTo(-1);
  }

  @Test
  void aCodecThatParquetLacksIsRefusedByName() {
    assertThatThrownBy(() -> format(Compression.BZIP2)).hasMessageContaining("no codec bzip2");
  }
}
