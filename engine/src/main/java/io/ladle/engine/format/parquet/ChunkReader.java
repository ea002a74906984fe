package io.ladle.engine.format.parquet;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.zip.CRC32;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column of one row group, a page at a time. A failure of the file system is an {@link
 * UncheckedIOException}; any other means that the file is damaged.
 */
final class ChunkReader implements PageReader {
  private final ColumnChunkMetaData chunk;
  private final PageCodec codec;
  private final DataInputStream in;
  private @Nullable PageHeader peeked;
  private long values;

  ChunkReader(FSDataInputStream file, ColumnChunkMetaData chunk, PageCodec codec, int buffer) {
    this.chunk = chunk;
    this.codec = codec;
    in =
        new DataInputStream(
            new BufferedInputStream(
                new Cursor(file, chunk.getStartingPos()),
                (int) Math.min(buffer, chunk.getTotalSize())));
  }

  @Override
  public long getTotalValueCount() {
    return chunk.getValueCount();
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    PageHeader header = nextHeader();
    if (!header.isSetDictionary_page_header()) {
      peeked = header;
      return null;
    }
    int entries = header.getDictionary_page_header().getNum_values();
    require(entries <= header.getUncompressed_page_size(), "a dictionary has an impossible size");
    return new DictionaryPage(
        wholePage(header), entries, encoding(header.getDictionary_page_header().getEncoding()));
  }

  @Override
  public DataPage readPage() {
    PageHeader header = nextHeader();
    DataPage page = header.isSetData_page_header_v2() ? version2(header) : version1(header);
    values += page.getValueCount();
    require(values <= chunk.getValueCount(), "it has more values than the footer says");
    return page.getValueCount() == 0 ? readPage() : page;
  }

  private DataPage version1(PageHeader header) {
    require(header.isSetData_page_header(), "a page is not a data page");
    DataPageHeader page = header.getData_page_header();
    return new DataPageV1(
        wholePage(header),
        page.getNum_values(),
        header.getUncompressed_page_size(),
        null,
        encoding(page.getRepetition_level_encoding()),
        encoding(page.getDefinition_level_encoding()),
        encoding(page.getEncoding()));
  }

  /** Here the levels come first, and are never compressed. */
  private DataPage version2(PageHeader header) {
    DataPageHeaderV2 page = header.getData_page_header_v2();
    byte[] body = body(header);
    int repetitions = page.getRepetition_levels_byte_length();
    int levels = repetitions + page.getDefinition_levels_byte_length();
    PageCodec used =
        page.isIs_compressed() ? codec : new PageCodec(CompressionCodecName.UNCOMPRESSED);
    return DataPageV2.uncompressed(
        page.getNum_rows(),
        page.getNum_nulls(),
        page.getNum_values(),
        BytesInput.from(body, 0, repetitions),
        BytesInput.from(body, repetitions, levels - repetitions),
        encoding(page.getEncoding()),
        BytesInput.from(used.decompress(body, levels, header.getUncompressed_page_size() - levels)),
        null);
  }

  private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
    return Encoding.valueOf(stored.name());
  }

  private BytesInput wholePage(PageHeader header) {
    return BytesInput.from(codec.decompress(body(header), 0, header.getUncompressed_page_size()));
  }

  private PageHeader nextHeader() {
    try {
      PageHeader header = peeked == null ? Util.readPageHeader(in) : peeked;
      peeked = null;
      require(
          header.getCompressed_page_size() <= chunk.getTotalSize()
              && header.getUncompressed_page_size() <= chunk.getTotalUncompressedSize(),
          "a page is larger than its column");
      return header;
    } catch (IOException e) {
      throw new BadPageException("a page has no header", e);
    }
  }

  private byte[] body(PageHeader header) {
    byte[] body = new byte[header.getCompressed_page_size()];
    try {
      in.readFully(body);
    } catch (IOException e) {
      throw new BadPageException("a page is cut short", e);
    }
    if (header.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(body, 0, body.length);
      require((int) checksum.getValue() == header.getCrc(), "a page fails its checksum");
    }
    return body;
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new BadPageException(otherwise);
    }
  }

  /** A position of its own in the file that all the columns share. */
  private static final class Cursor extends InputStream {
    private final FSDataInputStream file;
    private long position;

    Cursor(FSDataInputStream file, long position) {
      this.file = file;
      this.position = position;
    }

    @Override
    public int read() {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int start, int length) {
      try {
        int count = file.read(position, into, start, length);
        position += Math.max(0, count);
        return count;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
