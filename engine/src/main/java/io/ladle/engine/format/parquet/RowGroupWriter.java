package io.ladle.engine.format.parquet;

import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** Writes one file, ending a row group whenever its columns have filled their share of the heap. */
final class RowGroupWriter implements BatchWriter {
  private final List<CellEncoder> encoders = new ArrayList<>();
  private final ChunkWriter[] chunks;
  private final PageCodec codec;
  private final long memoryLimit;
  private final ParquetFileWriter file;
  private final Map<String, String> notes = new TreeMap<>();
  private long rows;

  RowGroupWriter(
      OutputStream out, List<Column> columns, PageCodec codec, long memoryLimit, boolean inInt96)
      throws IOException {
    this.codec = codec;
    this.memoryLimit = memoryLimit;
    // Without this, Hive 4 takes dates before 1582 to be Julian.
    notes.put(WriterCalendar.HIVE_PROLEPTIC, "true");
    if (inInt96) {
      // Without these, Hive shifts each INT96 by its own zone.
      notes.put("writer.time.zone", "UTC");
      notes.put("writer.zone.conversion.legacy", "false");
    }
    List<Type> fields = new ArrayList<>();
    for (Column column : columns) {
      CellEncoder encoder =
          inInt96 && column.type() == DataType.TIMESTAMP
              ? CellEncoder.int96(column)
              : CellEncoder.of(column);
      encoders.add(encoder);
      fields.add(encoder.type);
    }
    chunks = new ChunkWriter[columns.size()];
    file =
        new ParquetFileWriter(
            new OpenFile(out),
            new MessageType("schema", fields),
            ParquetFileWriter.Mode.CREATE,
            memoryLimit,
            /* maxPaddingSize= */ 0,
            ParquetProperties.DEFAULT_COLUMN_INDEX_TRUNCATE_LENGTH,
            ParquetProperties.DEFAULT_STATISTICS_TRUNCATE_LENGTH,
            /* pageWriteChecksumEnabled= */ true);
    file.start();
    startRowGroup();
  }

  private void startRowGroup() {
    rows = 0;
    for (int i = 0; i < chunks.length; i++) {
      chunks[i] = new ChunkWriter(encoders.get(i), codec);
    }
  }

  @Override
  public void write(ColumnBatch batch) throws IOException {
    long memory = 0;
    for (int column = 0; column < chunks.length; column++) {
      chunks[column].add(batch, column);
      memory += chunks[column].memory();
    }
    rows += batch.rows();
    if (memory >= memoryLimit) {
      finishRowGroup();
    }
  }

  private void finishRowGroup() throws IOException {
    if (rows > 0) {
      file.startBlock(rows);
      for (ChunkWriter chunk : chunks) {
        chunk.writeTo(file, rows);
      }
      file.endBlock();
      startRowGroup();
    }
  }

  @Override
  public void close() throws IOException {
    try (ParquetFileWriter closing = file) {
      finishRowGroup();
      closing.end(notes);
    }
  }
}
