package io.ladle.engine.format.sequence;

import static io.ladle.engine.format.RowFiles.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.format.RowFiles;
import io.ladle.engine.plan.Compression;
import io.ladle.engine.plan.TextFormat;
import io.ladle.engine.plan.TypeRules;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Types;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.SequenceFile.Writer;
import org.apache.hadoop.io.Writable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records that must be refused. Those that real Sqoop writes are read in the differential test. */
class SqoopRecordReaderTest {
  private static final TypeRules IN_TOKYO =
      TypeRules.builder().zone(ZoneId.of("Asia/Tokyo")).build();

  /** The number 7, then 5 nanoseconds past the start of 1970. */
  private static final String INT_AND_TIMESTAMP = "00 00000007 00 0000000000000000 00000005";

  @TempDir Path folder;

  record Generated(String hex) implements Writable {
    @Override
    public void write(DataOutput out) throws IOException {
      out.write(HexFormat.of().parseHex(hex.replace(" ", "")));
    }

    @Override
    public void readFields(DataInput in) {
      throw new UnsupportedOperationException();
    }
  }

  private List<List<String>> read(String hex, TypeRules rules, int... jdbcTypes) throws Exception {
    Path file = folder.resolve("part");
    try (Writer writer =
        SequenceFile.createWriter(
            RowFiles.HADOOP,
            Writer.file(new org.apache.hadoop.fs.Path(file.toUri())),
            Writer.keyClass(LongWritable.class),
            Writer.valueClass(Generated.class))) {
      writer.append(new LongWritable(), new Generated(hex));
    }
    List<Column> columns =
        IntStream.range(0, jdbcTypes.length)
            .mapToObj(i -> Column.of("c" + i, DataType.TEXT).inDatabase(jdbcTypes[i], false))
            .toList();
    var settings = RowFiles.settings(TextFormat.csv().build(), Compression.NONE);
    return RowFiles.read(new SequenceFormat(settings.with(rules, List.of())), file, columns);
  }

  @Test
  void timesNeedSqoopsZone() throws Exception {
    assertThat(read(INT_AND_TIMESTAMP, IN_TOKYO, Types.INTEGER, Types.TIMESTAMP))
        .containsExactly(row("7", "1970-01-01 09:00:00.000000005"));
    TypeRules noZone = TypeRules.builder().build();
    assertThatThrownBy(() -> read(INT_AND_TIMESTAMP, noZone, Types.INTEGER, Types.TIMESTAMP))
        .hasMessageContaining("numbers for the date or time column c1");
  }

  @Test
  void aRecordMustEndWithTheLastColumn() {
    assertThatThrownBy(() -> read(INT_AND_TIMESTAMP, IN_TOKYO, Types.INTEGER, Types.BIGINT))
        .hasMessageContainingAll("Record 1 of", "4 bytes after the last column", "Generated");
    assertThatThrownBy(
            () -> read(INT_AND_TIMESTAMP, IN_TOKYO, Types.INTEGER, Types.TIMESTAMP, Types.CHAR))
        .hasMessageContaining("no value that fits column c2");
    assertThatThrownBy(() -> read("00 07", IN_TOKYO, Types.BIT))
        .hasMessageContaining("no value that fits column c0");
  }

  @Test
  void aLargeObjectThatIsElsewhereIsRefused() throws Exception {
    assertThat(read("00 00 02 6869", IN_TOKYO, Types.CLOB)).containsExactly(row("hi"));
    assertThatThrownBy(() -> read("00 01 02 6c66", IN_TOKYO, Types.BLOB))
        .hasMessageContainingAll("column c0", "_lob");
  }
}
