package io.ladle.engine.format.parquet;

import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.ColumnBatch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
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
  private final PageValues values;
  private final BitSet nulls = new BitSet();
  private Dictionary dictionary = new Dictionary();
  private boolean usesDictionary;
  private int pageRows;
  private long finishedBytes;

  ChunkWriter(CellEncoder encoder, PageCodec codec) {
    this.encoder = encoder;
    this.codec = codec;
    values = encoder.newValues();
    usesDictionary = encoder.type.getPrimitiveTypeName() != PrimitiveTypeName.BOOLEAN;
  }

  long memory() {
    return finishedBytes + values.memory() + dictionary.memory();
  }

  void add(ColumnBatch batch, int column) throws IOException {
    int before = values.count();
    values.add(batch, column);
    boolean hasNulls = values.count() - before < batch.rows();
    for (int row = 0; hasNulls && row < batch.rows(); row++) {
      nulls.set(pageRows + row, batch.isNull(row, column));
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
    usesDictionary = usesDictionary && values.lookUp(dictionary, ids);
    if (pages.isEmpty() && !(usesDictionary && dictionarySavesSpace())) {
      usesDictionary = false;
      dictionary = new Dictionary();
    }
    Statistics<?> statistics =
        usesDictionary ? values.statistics(dictionary, ids) : values.statistics();
    if (statistics.isNumNullsSet()) {
      statistics.incrementNumNulls(pageRows - values.count());
    }
    ByteVector head = definitionLevels();
    if (usesDictionary) {
      head.append(idBits());
      Runs.write(ids, idBits(), head);
      values.clear();
      addPage(statistics, Encoding.PLAIN_DICTIONARY, head.array(), head.size());
    } else {
      ByteBuffer page = values.drainAfter(head);
      addPage(statistics, Encoding.PLAIN, page.array(), page.arrayOffset() + page.limit());
    }
    nulls.clear();
    pageRows = 0;
  }

  private boolean dictionarySavesSpace() {
    // The dictionary of a growing key never stops growing. A codec does better on short repeats.
    if (codec.name() != CompressionCodecName.UNCOMPRESSED
        && dictionary.entries().count() > 1 + values.count() / Runs.GROUP
        && values.ascend()) {
      return false;
    }
    return dictionary.entries().size() + (long) values.count() * idBits() / Byte.SIZE
        < values.size();
  }

  private int idBits() {
    return BytesUtils.getWidthFromMaxInt(Math.max(1, dictionary.entries().count() - 1));
  }

  /** Returns which rows have a value, after the length of that. */
  private ByteVector definitionLevels() {
    ByteVector levels = new ByteVector();
    levels.appendInt(0);
    if (nulls.isEmpty()) {
      Runs.writeRepeated(1, pageRows, 1, levels);
    } else {
      int[] defined = new int[pageRows];
      Arrays.setAll(defined, row -> nulls.get(row) ? 0 : 1);
      Runs.write(defined, 1, levels);
    }
    ByteBuffer.wrap(levels.array())
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(levels.size() - Integer.BYTES);
    return levels;
  }

  private void addPage(Statistics<?> statistics, Encoding encoding, byte[] page, int size)
      throws IOException {
    BytesInput packed = BytesInput.from(codec.compress(page, size));
    finishedBytes += packed.size();
    pages.add(
        new DataPageV1(packed, pageRows, size, statistics, Encoding.RLE, Encoding.RLE, encoding));
  }
}
