package io.ladle.engine.format.parquet;

import io.ladle.engine.batch.ColumnBatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.plain.BooleanPlainValuesWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * One column of one row group. It gathers a page of values and then encodes them together, where
 * the library's column writer would hash, compare and count each value through several objects.
 */
// Version 1 pages name their dictionary by a deprecated encoding, and every reader knows them.
@SuppressWarnings("deprecation")
final class ChunkWriter {
  private static final int PAGE_ROWS = ParquetProperties.DEFAULT_PAGE_ROW_COUNT_LIMIT;
  private static final int PAGE_BYTES = ParquetProperties.DEFAULT_PAGE_SIZE;

  private final CellEncoder encoder;
  private final PageCodec codec;
  private final List<DataPageV1> pages = new ArrayList<>();
  private final PlainValues values = new PlainValues();
  private final BitSet nulls = new BitSet();
  private Dictionary dictionary = new Dictionary();
  private boolean usesDictionary;
  private int pageRows;
  private long finishedBytes;

  ChunkWriter(CellEncoder encoder, PageCodec codec) {
    this.encoder = encoder;
    this.codec = codec;
    usesDictionary = !isBoolean();
  }

  private boolean isBoolean() {
    return encoder.type.getPrimitiveTypeName() == PrimitiveTypeName.BOOLEAN;
  }

  long memory() {
    return finishedBytes + values.memory() + dictionary.memory();
  }

  void add(ColumnBatch batch, int column) throws IOException {
    CellEncoder.Encoding encoding = encoder.encoding;
    for (int row = 0; row < batch.rows(); row++) {
      if (batch.isNull(row, column)) {
        nulls.set(pageRows + row);
      } else {
        encoding.add(batch, row, column, values);
      }
    }
    pageRows += batch.rows();
    if (pageRows >= PAGE_ROWS || values.size() >= PAGE_BYTES) {
      finishPage();
    }
  }

  void writeTo(ParquetFileWriter file, long rows) throws IOException {
    if (pageRows > 0) {
      finishPage();
    }
    file.startColumn(
        new ColumnDescriptor(new String[] {encoder.type.getName()}, encoder.type, 0, 1),
        rows,
        codec.name());
    PlainValues entries = dictionary.entries();
    if (entries.count() > 0) {
      file.writeDictionaryPage(
          new DictionaryPage(
              BytesInput.from(codec.compress(entries.array(), entries.size())),
              entries.size(),
              entries.count(),
              Encoding.PLAIN_DICTIONARY));
    }
    for (DataPageV1 page : pages) {
      file.writeDataPage(
          page.getValueCount(),
          page.getUncompressedSize(),
          page.getBytes(),
          page.getStatistics(),
          page.getValueCount(),
          page.getRlEncoding(),
          page.getDlEncoding(),
          page.getValueEncoding());
    }
    file.endColumn();
  }

  private void finishPage() throws IOException {
    int[] ids = new int[usesDictionary ? values.count() : 0];
    usesDictionary = usesDictionary && dictionary.encode(values, ids);
    if (pages.isEmpty() && !(usesDictionary && dictionarySavesSpace())) {
      usesDictionary = false;
      dictionary = new Dictionary();
    }
    int nullCount = pageRows - values.count();
    BitSet present = new BitSet();
    if (usesDictionary) {
      BytesInput encoded = encodeIds(ids, present);
      addPage(
          PageStatistics.of(encoder.type, dictionary.entries(), present, nullCount),
          Encoding.PLAIN_DICTIONARY,
          encoded);
    } else {
      present.set(0, values.count());
      Statistics<?> statistics = PageStatistics.of(encoder.type, values, present, nullCount);
      if (isBoolean()) {
        addPage(statistics, Encoding.PLAIN, packBooleans());
      } else {
        int size = values.drainAfter(definitionLevels().toByteArray());
        addPage(statistics, Encoding.PLAIN, values.array(), size);
      }
    }
    values.truncate(0);
    nulls.clear();
    pageRows = 0;
  }

  private boolean dictionarySavesSpace() {
    return dictionary.entries().size() + (long) values.count() * idBits() / Byte.SIZE
        < values.size();
  }

  private int idBits() {
    return BytesUtils.getWidthFromMaxInt(Math.max(1, dictionary.entries().count() - 1));
  }

  private BytesInput encodeIds(int[] ids, BitSet present) throws IOException {
    RunLengthBitPackingHybridEncoder runs = runsOf(idBits());
    for (int id : ids) {
      runs.writeInt(id);
      // Most are set already, and looking is cheaper than storing.
      if (!present.get(id)) {
        present.set(id);
      }
    }
    return BytesInput.concat(oneByte(idBits()), runs.toBytes());
  }

  private BytesInput packBooleans() {
    BooleanPlainValuesWriter bits = new BooleanPlainValuesWriter();
    for (int i = 0; i < values.count(); i++) {
      bits.writeBoolean(values.array()[i] != 0);
    }
    return bits.getBytes();
  }

  private BytesInput definitionLevels() throws IOException {
    BytesInput levels;
    if (nulls.isEmpty()) {
      // One run: its doubled length, and its value.
      levels = BytesInput.concat(BytesInput.fromUnsignedVarInt(pageRows * 2), oneByte(1));
    } else {
      RunLengthBitPackingHybridEncoder runs = runsOf(1);
      for (int row = 0; row < pageRows; row++) {
        runs.writeInt(nulls.get(row) ? 0 : 1);
      }
      levels = runs.toBytes();
    }
    return BytesInput.concat(BytesInput.fromInt((int) levels.size()), levels);
  }

  private static BytesInput oneByte(int value) {
    return BytesInput.from(new byte[] {(byte) value});
  }

  private static RunLengthBitPackingHybridEncoder runsOf(int bits) {
    return new RunLengthBitPackingHybridEncoder(
        bits, 1024, PAGE_BYTES, HeapByteBufferAllocator.getInstance());
  }

  private void addPage(Statistics<?> statistics, Encoding encoding, BytesInput encoded)
      throws IOException {
    byte[] page = BytesInput.concat(definitionLevels(), encoded).toByteArray();
    addPage(statistics, encoding, page, page.length);
  }

  private void addPage(Statistics<?> statistics, Encoding encoding, byte[] page, int size)
      throws IOException {
    BytesInput packed = BytesInput.from(codec.compress(page, size));
    finishedBytes += packed.size();
    pages.add(
        new DataPageV1(packed, pageRows, size, statistics, Encoding.RLE, Encoding.RLE, encoding));
  }
}
