package io.ladle.engine.format.parquet;

import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.FormatSettings;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.plan.Compression;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Parquet files with flat columns. */
public final class Parquet implements FileFormat {
  /** HDFS's usual block size, so that a query engine has a row group for each task. */
  private static final long LARGEST_ROW_GROUP = 128L << 20;

  private final CompressionCodecName codec;
  private final long rowGroupMemory;
  private final boolean inInt96;

  public Parquet(FormatSettings settings) {
    codec = PageCodec.nameOf(settings.compression().orElse(Compression.SNAPPY));
    rowGroupMemory = Math.min(LARGEST_ROW_GROUP, settings.writerMemory());
    inInt96 = settings.hiveVersion() == 3;
  }

  @Override
  public String extension() {
    return codec.getExtension() + ".parquet";
  }

  @Override
  public boolean isTyped() {
    return true;
  }

  @Override
  public BatchWriter newWriter(OutputStream file, List<Column> columns, Losses losses)
      throws IOException {
    return new RowGroupWriter(file, columns, new PageCodec(codec), rowGroupMemory, inInt96);
  }

  @Override
  public List<Column> schemaOf(InputFile file) throws IOException {
    return Footer.of(file).decoders().stream()
        .map(CellDecoder::column)
        .collect(Collectors.toList());
  }

  @Override
  public BatchReader newReader(InputFile file, List<Column> columns) throws IOException {
    return new RowGroupReader(file, Footer.of(file), columns);
  }
}
