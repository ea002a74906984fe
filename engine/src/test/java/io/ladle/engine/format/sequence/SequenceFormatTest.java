package io.ladle.engine.format.sequence;

import static io.ladle.engine.format.RowFiles.HADOOP;
import static io.ladle.engine.format.RowFiles.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.engine.LadleException;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.format.RowFiles;
import io.ladle.engine.plan.Compression;
import io.ladle.engine.plan.TextFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.CompressionType;
import org.apache.hadoop.io.SequenceFile.Writer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Files of Text values, with Hadoop's own reader and writer as the other side. */
class SequenceFormatTest {
  private static final List<Column> COLUMNS =
      List.of(Column.of("id", DataType.INTEGER), Column.of("s", DataType.TEXT));
  private static final TextFormat CSV = TextFormat.csv().build();

  private Path file;

  @BeforeEach
  void nameFile(@TempDir Path folder) {
    file = folder.resolve("part");
  }

  private static SequenceFormat format(TextFormat text, Compression codec) {
    return new SequenceFormat(RowFiles.settings(text, codec));
  }

  private List<List<String>> read(TextFormat text) throws Exception {
    return RowFiles.read(format(text, Compression.NONE), file, COLUMNS);
  }

  /** Reads the records that belong to a split which starts at this byte. */
  private List<String> readWithHadoop(long from) throws IOException {
    List<String> values = new ArrayList<>();
    try (var reader =
        new SequenceFile.Reader(HADOOP, SequenceFile.Reader.file(RowFiles.input(file).path()))) {
      reader.sync(from);
      for (Text value = new Text(); reader.next(new BytesWritable(), value); ) {
        values.add(value.toString());
      }
    }
    return values;
  }

  private void writeWithHadoop(CompressionType type, String codec, List<? extends Writable> values)
      throws IOException {
    var metadata = new SequenceFile.Metadata();
    metadata.set(new Text("made by"), new Text("a test"));
    try (var out = new FSDataOutputStream(Files.newOutputStream(file), null);
        Writer writer =
            SequenceFile.createWriter(
                HADOOP,
                Writer.stream(out),
                Writer.keyClass(LongWritable.class),
                Writer.valueClass(values.get(0).getClass()),
                Writer.metadata(metadata),
                Writer.compression(
                    type,
                    type == CompressionType.NONE
                        ? null
                        : new CompressionCodecFactory(HADOOP).getCodecByName(codec)))) {
      for (int i = 0; i < values.size(); i++) {
        writer.append(new LongWritable(i), values.get(i));
        if (i % 1000 == 999) {
          writer.sync();
        }
      }
    }
  }

  private void writeWithHadoop(Writable... values) throws IOException {
    writeWithHadoop(CompressionType.NONE, "", List.of(values));
  }

  private static List<List<String>> rows(int count) {
    return IntStream.range(0, count).mapToObj(n -> row("" + n, "x".repeat(n % 200))).toList();
  }

  private static List<String> lines(int count) {
    return rows(count).stream().map(row -> String.join(",", row)).toList();
  }

  /** Hadoop's classes for zstd and LZ4 need libraries that it lacks here, so others stand in. */
  @ParameterizedTest
  @CsvSource({
    "NONE,,",
    "GZIP,GzipCodec,",
    "DEFLATE,DefaultCodec,",
    "BZIP2,BZip2Codec,",
    "SNAPPY,SnappyCodec,",
    "ZSTD,ZStandardCodec,io.airlift.compress.zstd.ZstdCodec",
    "LZ4,Lz4Codec,io.airlift.compress.lz4.Lz4Codec"
  })
  void hadoopReadsAndSplitsEveryCodec(Compression codec, String name, String standIn)
      throws Exception {
    int count = 25_000;
    RowFiles.write(format(CSV, codec), file, COLUMNS, rows(count));
    assertThat(read(CSV)).isEqualTo(rows(count));

    String bytes = Files.readString(file, ISO_8859_1);
    String named = "org.apache.hadoop.io.compress." + name;
    assertThat(bytes.contains(named)).isEqualTo(codec != Compression.NONE);
    if (standIn != null) {
      Files.writeString(
          file,
          bytes.replace((char) named.length() + named, (char) standIn.length() + standIn),
          ISO_8859_1);
    }
    assertThat(readWithHadoop(0)).isEqualTo(lines(count));
    List<String> secondHalf = readWithHadoop(Files.size(file) / 2);
    assertThat(secondHalf)
        .isNotEmpty()
        .hasSizeLessThan(count)
        .isEqualTo(lines(count).subList(count - secondHalf.size(), count));
  }

  /** Hadoop's writer refuses gzip without its native library. */
  @ParameterizedTest
  @CsvSource({
    "NONE,", "RECORD,default", "RECORD,snappy",
    "BLOCK,deflate", "BLOCK,snappy", "BLOCK,bzip2"
  })
  void readsWhatHadoopWrites(CompressionType type, String codec) throws Exception {
    writeWithHadoop(type, codec, lines(2500).stream().map(Text::new).toList());
    assertThat(read(CSV)).isEqualTo(rows(2500));
  }

  @Test
  void aValueIsALineOfTextUnderTheSameRules() throws Exception {
    TextFormat withHeader = TextFormat.csv().header(TextFormat.Header.PRESENT).build();
    List<List<String>> rows = List.of(row("1", "a,\"b\"\n"), row(null, "null"), row("3", ""));
    SequenceFormat format = format(withHeader, Compression.NONE);
    RowFiles.write(format, file, COLUMNS, rows);
    assertThat(readWithHadoop(0))
        .containsExactly("id,s", "1,\"a,\"\"b\"\"\n\"", "null,\"null\"", "3,");
    assertThat(Column.names(format.schemaOf(RowFiles.input(file)))).containsExactly("id", "s");
    assertThat(read(withHeader)).isEqualTo(rows);
  }

  @Test
  void aLineEndInHivesValueIsData() throws Exception {
    writeWithHadoop(new Text("1\1a\r\n2"), new Text("2\1\\N"));
    TextFormat hive = TextFormat.delimited().fieldSeparator('\1').nullString("\\N").build();
    assertThat(read(hive)).containsExactly(row("1", "a\r\n2"), row("2", null));
  }

  @Test
  void aBadValueIsNamedByItsNumber() throws Exception {
    writeWithHadoop(new Text("1,\"a\nb\""), new Text("2,\"open"), new Text("3,shut\""));
    assertThatThrownBy(() -> read(CSV)).hasMessageContainingAll("Record 2 of", "not closed");
    writeWithHadoop(new Text("1,a"), new Text("1,ÿ2,b".getBytes(ISO_8859_1)));
    assertThatThrownBy(() -> read(CSV)).hasMessageContainingAll("Record 2 of", "not UTF-8");
    writeWithHadoop(new LongWritable(1));
    assertThatThrownBy(() -> read(CSV)).hasMessageContaining("class org.apache.hadoop.io.Long");
  }

  @ParameterizedTest
  @EnumSource(names = {"NONE", "GZIP", "SNAPPY"})
  void aFileThatEndsInsideARecordIsRefused(Compression codec) throws Exception {
    RowFiles.write(format(CSV, codec), file, COLUMNS, List.of());
    assertThat(read(CSV)).isEmpty();
    assertThat(readWithHadoop(0)).isEmpty();
    long header = Files.size(file);
    RowFiles.write(format(CSV, codec), file, COLUMNS, List.of(row("1", "abc")));
    byte[] whole = Files.readAllBytes(file);
    for (int length = 1; length < whole.length; length++) {
      if (length != header) {
        Files.write(file, Arrays.copyOf(whole, length));
        assertThatThrownBy(() -> read(CSV), "%d bytes", length)
            .isInstanceOf(LadleException.class)
            .hasMessageContaining("cut short");
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"NONE", "SNAPPY"})
  void aCellOfOneHundredMegabytesRoundTrips(Compression codec) throws Exception {
    List<List<String>> rows = List.of(row("1", "0123456789".repeat(10 << 20)), row("2", "after"));
    RowFiles.write(format(CSV, codec), file, COLUMNS, rows);
    assertThat(read(CSV).equals(rows)).isTrue();
  }
}
