package io.ladle.engine.format.parquet;

import io.ladle.engine.LadleException;
import io.ladle.engine.fs.InputFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.VersionParser;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.jspecify.annotations.Nullable;

/**
 * What a file says of itself. The library's own file reader is not used: it needs MapReduce's jars,
 * which a launcher may lack, and holds a whole row group in memory.
 */
final class Footer {
  private static final int TAIL = Integer.BYTES + ParquetFileWriter.MAGIC.length;

  private final ParquetMetadata metadata;
  private final long rows;
  private final List<CellDecoder> decoders;

  private Footer(FileMetaData stored) throws IOException {
    metadata = new ParquetMetadataConverter().fromParquetMetadata(stored);
    rows = stored.getNum_rows();
    WriterCalendar calendar = new WriterCalendar(metadata.getFileMetaData());
    decoders =
        metadata.getFileMetaData().getSchema().getFields().stream()
            .map(field -> CellDecoder.of(field, calendar))
            .collect(Collectors.toList());
  }

  static Footer of(InputFile file) throws IOException {
    byte[] stored = read(file);
    try {
      return new Footer(Util.readFileMetaData(new ByteArrayInputStream(stored)));
    } catch (IOException | RuntimeException e) {
      throw damaged(file, "its footer cannot be read", e);
    }
  }

  private static byte[] read(InputFile file) throws IOException {
    try (FSDataInputStream in = file.open()) {
      ByteBuffer tail = ByteBuffer.allocate(TAIL).order(ByteOrder.LITTLE_ENDIAN);
      in.readFully(file.length() - TAIL, tail.array());
      int length = tail.getInt();
      if (!tail.equals(ByteBuffer.wrap(ParquetFileWriter.MAGIC))
          || length <= 0
          || length > file.length() - TAIL) {
        throw damaged(file, "it has no footer, so it is cut short or still being written", null);
      }
      byte[] footer = new byte[length];
      in.readFully(file.length() - TAIL - length, footer);
      return footer;
    }
  }

  static LadleException damaged(InputFile file, String how, @Nullable Throwable cause) {
    return new LadleException(
        LadleException.Kind.DATA,
        "The Parquet file " + file + " is damaged: " + how + ".",
        null,
        cause);
  }

  long rows() {
    return rows;
  }

  List<BlockMetaData> rowGroups() {
    return metadata.getBlocks();
  }

  /** Returns one for each top-level field. */
  List<CellDecoder> decoders() {
    return decoders;
  }

  /** Returns the version by which the library works around old writers' faults, if there is one. */
  VersionParser.@Nullable ParsedVersion writerVersion() {
    try {
      return VersionParser.parse(metadata.getFileMetaData().getCreatedBy());
    } catch (VersionParser.VersionParseException | RuntimeException e) {
      return null;
    }
  }
}
