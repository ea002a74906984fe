package io.ladle.engine.format.parquet;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.UnreadableValue;
import io.ladle.engine.fs.InputFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Reads the wanted columns of one file, row group after row group. */
final class RowGroupReader implements BatchReader {
  /** Shared among the columns, so that a remote file system is asked for few, long reads. */
  private static final int READ_AHEAD = 16 << 20;

  /** What a batch spends on a cell besides its bytes, which bounds a batch of NULLs. */
  private static final int CELL_OVERHEAD = 2 * Integer.BYTES;

  private final InputFile file;
  private final Footer footer;
  private final List<ColumnDescriptor> columns = new ArrayList<>();
  private final CellDecoder.Decoding[] decodings;
  private final ColumnReader[] readers;
  private final Iterator<BlockMetaData> rowGroups;
  private final FSDataInputStream in;
  private long leftInGroup;
  private long rows;

  /** The column being read, for messages. */
  private int current;

  RowGroupReader(InputFile file, Footer footer, List<Column> wanted) throws IOException {
    this.file = file;
    this.footer = footer;
    decodings = new CellDecoder.Decoding[wanted.size()];
    readers = new ColumnReader[wanted.size()];
    List<String> names =
        footer.decoders().stream().map(each -> each.column().name()).collect(Collectors.toList());
    for (int i = 0; i < decodings.length; i++) {
      CellDecoder decoder = footer.decoders().get(names.indexOf(wanted.get(i).name()));
      Type field = decoder.field();
      CellDecoder.Decoding decoding = decoder.decodingFor(wanted.get(i));
      if (decoding == null) {
        boolean nested = !field.isPrimitive() || field.isRepetition(Type.Repetition.REPEATED);
        throw LadleException.data(
            String.format(
                "Column %s of %s is %s, which cannot be exported.",
                field.getName(), file, nested ? "a list, map or struct" : "an interval"),
            Remedy.CHOOSE_COLUMNS);
      }
      decodings[i] = decoding;
      columns.addAll(new MessageType("", field).getColumns());
    }
    rowGroups = footer.rowGroups().iterator();
    in = file.open();
  }

  @Override
  public boolean read(ColumnBatch batch) throws IOException {
    batch.clear();
    try {
      while (!isFull(batch) && hasRow()) {
        readRow(batch, batch.addRow(++rows));
      }
    } catch (LadleException e) {
      throw e;
    } catch (DateTimeException e) {
      throw UnreadableValue.at(name(), rows, file.toString(), LadleException.firstLine(e));
    } catch (RuntimeException e) {
      UncheckedIOException failure = ExceptionUtils.throwableOfType(e, UncheckedIOException.class);
      if (failure != null) {
        throw new IOException(LadleException.firstLine(ExceptionUtils.getRootCause(e)), failure);
      }
      String how = e instanceof BadPageException ? e.getMessage() : "a page cannot be decoded";
      throw Footer.damaged(file, "in column " + name() + ", " + how, e);
    }
    if (batch.rows() == 0 && rows != footer.rows()) {
      throw Footer.damaged(
          file, "it has " + rows + " rows, and its footer says " + footer.rows(), null);
    }
    return batch.rows() > 0;
  }

  private boolean isFull(ColumnBatch batch) {
    return batch.bytes().size() >= FileFormat.EXPORT_BATCH_BYTES
        || batch.rows() * readers.length * CELL_OVERHEAD >= 4 * FileFormat.EXPORT_BATCH_BYTES;
  }

  private String name() {
    return columns.get(current).getPrimitiveType().getName();
  }

  private void readRow(ColumnBatch batch, int row) {
    for (current = 0; current < readers.length; current++) {
      ColumnReader reader = readers[current];
      if (reader.getCurrentDefinitionLevel() < reader.getDescriptor().getMaxDefinitionLevel()) {
        batch.setNull(row, current);
      } else {
        decodings[current].set(batch, row, current, reader);
      }
      reader.consume();
    }
    if (--leftInGroup == 0) {
      // Their last pages may be huge, and the database is about to need the heap.
      Arrays.fill(readers, null);
    }
  }

  private boolean hasRow() {
    while (leftInGroup <= 0 && rowGroups.hasNext()) {
      BlockMetaData group = rowGroups.next();
      leftInGroup = group.getRowCount();
      Map<ColumnPath, ColumnChunkMetaData> chunks =
          group.getColumns().stream()
              .collect(Collectors.toMap(ColumnChunkMetaData::getPath, chunk -> chunk, (a, b) -> a));
      for (current = 0; leftInGroup > 0 && current < readers.length; current++) {
        ColumnChunkMetaData chunk = chunks.get(ColumnPath.get(name()));
        if (chunk != null && chunk.isEncrypted()) {
          throw unreadable("is encrypted");
        }
        if (chunk == null || chunk.getValueCount() != leftInGroup) {
          throw Footer.damaged(file, "column " + name() + " lacks a value for each row", null);
        }
        readers[current] = open(chunk);
      }
    }
    return leftInGroup > 0;
  }

  private ColumnReader open(ColumnChunkMetaData chunk) {
    PageCodec codec = new PageCodec(chunk.getCodec());
    if (!codec.isReadable()) {
      throw unreadable("is compressed with " + codec.name());
    }
    return new ColumnReaderImpl(
        columns.get(current),
        new ChunkReader(in, chunk, codec, READ_AHEAD / readers.length),
        new PrimitiveConverter() {},
        footer.writerVersion());
  }

  private LadleException unreadable(String why) {
    return LadleException.data(
        String.format("Column %s of %s %s, which Ladle cannot read.", name(), file, why), null);
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
