package io.ladle.engine.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.engine.LadleException;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.plan.Compression;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reads the encodings and types that other writers use, and says when a file is damaged. */
class ParquetReaderTest extends ParquetFixture {
  @ParameterizedTest
  @CsvSource({"snappy, v1", "gzip, v2", "zstd, v2", "lz4_raw, v1", "uncompressed, v2"})
  void readsDuckDbsCodecsAndRowGroups(String codec, String version) throws Exception {
    List<String> expected =
        duck(
            """
            CREATE TABLE t AS SELECT n, n::INT * -3, nullif(n % 5, 0), 'text ' || n, 'é' || n % 3,
              n / 4, (n / 8)::FLOAT FROM range(10000) r(n)""",
            "COPY t TO FILE (COMPRESSION %s, PARQUET_VERSION %s, ROW_GROUP_SIZE 2048)"
                .formatted(codec, version),
            "SELECT COLUMNS(*)::VARCHAR FROM t");
    assertThat(read()).isEqualTo(expected);
    assertThat(duck("SELECT num_row_groups FROM parquet_file_metadata(FILE)")).containsExactly("5");
  }

  @ParameterizedTest
  @CsvSource({
    "PARQUET_1_0, true, false, PLAIN_DICTIONARY",
    "PARQUET_1_0, false, false, PLAIN",
    "PARQUET_2_0, true, false, RLE_DICTIONARY",
    "PARQUET_2_0, false, false, DELTA_BINARY_PACKED DELTA_BYTE_ARRAY",
    "PARQUET_2_0, false, true, BYTE_STREAM_SPLIT"
  })
  void readsEachEncodingOfParquetJava(
      WriterVersion version, boolean dictionary, boolean split, String encodings) throws Exception {
    example(
        """
        message m { required int32 i; optional int64 l; optional binary s (STRING);
          required double d; optional boolean b; required fixed_len_byte_array(2) f; }""",
        options ->
            options
                .withWriterVersion(version)
                .withDictionaryEncoding(dictionary)
                .withByteStreamSplitEncoding(split)
                .withPageRowCountLimit(300)
                .withRowGroupRowCountLimit(1000),
        IntStream.range(0, 2500).<Consumer<Group>>mapToObj(n -> row -> fill(row, n % 50)).toList());
    assertThat(read())
        .isEqualTo(
            IntStream.range(0, 2500)
                .map(n -> n % 50)
                .mapToObj(
                    n ->
                        n % 3 == 0
                            ? "%d|<null>|<null>|%d.5|<null>|f%d".formatted(-n, n, n % 10)
                            : "%d|%d|text %d|%d.5|%d|f%d"
                                .formatted(-n, (long) n << 40, n, n, n % 2, n % 10))
                .toList());
    assertThat(duck("SELECT unnest(string_split(encodings, ', ')) FROM parquet_metadata(FILE)"))
        .contains(encodings.split(" "));
  }

  private static void fill(Group row, int n) {
    row.append("i", -n).append("d", n + 0.5).append("f", "f" + n % 10);
    if (n % 3 != 0) {
      row.append("l", (long) n << 40).append("s", "text " + n).append("b", n % 2 == 1);
    }
  }

  @Test
  void readsTheTypesThatDuckDbDoesNotWrite() throws Exception {
    BigInteger huge = BigInteger.TEN.pow(50).negate();
    example(
        """
        message m { required binary a (DECIMAL(60,3)); required binary b (DECIMAL(5,2));
          required int32 c (TIME(MILLIS,true)); required int64 d (TIME(NANOS,false));
          required binary e (ENUM); required int64 f (TIMESTAMP(MILLIS,true)); }""",
        Map.of(),
        row ->
            row.append("a", Binary.fromConstantByteArray(huge.toByteArray()))
                .append("b", Binary.fromConstantByteArray(new byte[] {-5}))
                .append("c", 86_399_999)
                .append("d", 1L)
                .append("e", "red")
                .append("f", -1L));
    assertThat(read())
        .containsExactly(
            new BigDecimal(huge, 3).toPlainString()
                + "|-0.05|23:59:59.999|00:00:00.000000001|red|1969-12-31 23:59:59.999");
    assertThat(schema())
        .extracting(column -> column.type().name())
        .containsExactly("DECIMAL", "DECIMAL", "TIME", "TIME", "TEXT", "INSTANT");
  }

  @ParameterizedTest
  @CsvSource({"0x3c00, 1.0", "0xfbff, -65504.0", "0x0001, 5.9604645E-8", "0x7c00, Infinity"})
  void readsHalfPrecisionFloats(int bits, String expected) throws Exception {
    byte[] half = {(byte) bits, (byte) (bits >> 8)};
    example(
        "message m { required fixed_len_byte_array(2) h (FLOAT16); }",
        Map.of(),
        row -> row.append("h", Binary.fromConstantByteArray(half)));
    assertThat(read()).containsExactly(expected);
  }

  @Test
  void aUuidIsItsBytesForABinaryColumn() throws Exception {
    duck("COPY (SELECT '30313233-3435-3637-3839-616263646566'::UUID u) TO FILE");
    assertThat(read(List.of(Column.of("u", DataType.BINARY)))).containsExactly("0123456789abcdef");
  }

  @Test
  void whatCannotBeReadIsRefusedOnlyIfItIsWanted() throws Exception {
    duck("COPY (SELECT [1] l, {'x': 1} s, INTERVAL 1 DAY i, 7 n) TO FILE");
    List<Column> schema = schema();
    assertThat(read(schema.subList(3, 4))).containsExactly("7");
    for (Column column : schema.subList(0, 3)) {
      assertRefused(List.of(column), "Column " + column.name() + " of", "cannot be exported");
    }
    example("message m { repeated int32 r; }", Map.of(), row -> row.append("r", 1));
    assertRefused(schema(), "Column r of", "a list");
    duck("COPY (SELECT 7 n) TO FILE (COMPRESSION brotli)");
    assertRefused(schema(), "Column n of", "BROTLI");
  }

  private void assertRefused(List<Column> wanted, String... parts) {
    assertThatThrownBy(() -> read(wanted))
        .isInstanceOf(LadleException.class)
        .hasMessageContaining(file.toString())
        .hasMessageContainingAll(parts);
  }

  private byte[] writeNumbers() throws Exception {
    write(
        writer(Compression.NONE, List.of(Column.of("n", DataType.INTEGER))),
        IntStream.range(0, 1000).mapToObj(Integer::toString).toList());
    return Files.readAllBytes(file);
  }

  @Test
  void aDamagedFileIsNamed() throws Exception {
    byte[] whole = writeNumbers();
    List<Column> columns = schema();
    Files.write(file, Arrays.copyOf(whole, whole.length / 2));
    assertRefused(columns, "cut short");

    Files.write(file, zeroed(whole, 1000, 1010));
    assertRefused(columns, "column n", "checksum");
    Files.write(file, zeroed(whole, 4, 14));
    assertRefused(columns, "column n", "no header");
    Files.write(file, zeroed(whole, footerStart(whole), whole.length - 8));
    assertRefused(columns, "footer cannot be read");
  }

  private static byte[] zeroed(byte[] whole, int from, int to) {
    byte[] changed = whole.clone();
    Arrays.fill(changed, from, to, (byte) 0);
    return changed;
  }

  @Test
  void rowsAreCountedAgainstTheFooter() throws Exception {
    changeFooter(footer -> footer.setNum_rows(1001));
    assertRefused(schema(), "has 1000 rows, and its footer says 1001");
    changeFooter(footer -> footer.getRow_groups().get(0).setNum_rows(999));
    assertRefused(schema(), "column n", "each row");
  }

  private static int footerStart(byte[] whole) {
    int end = whole.length - 8;
    return end - ByteBuffer.wrap(whole).order(ByteOrder.LITTLE_ENDIAN).getInt(end);
  }

  /** The change must leave the footer as long as it was. */
  private void changeFooter(Consumer<FileMetaData> change) throws Exception {
    byte[] whole = writeNumbers();
    int start = footerStart(whole);
    FileMetaData footer =
        Util.readFileMetaData(new ByteArrayInputStream(whole, start, whole.length - start));
    change.accept(footer);
    ByteArrayOutputStream changed = new ByteArrayOutputStream();
    Util.writeFileMetaData(footer, changed);
    Files.write(file, ByteBuffer.wrap(whole).put(start, changed.toByteArray()).array());
  }
}
