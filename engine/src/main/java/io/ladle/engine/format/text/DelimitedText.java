package io.ladle.engine.format.text;

import io.ladle.engine.LadleException;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.plan.TextFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.jspecify.annotations.Nullable;

/** Text files, compressed or not. A file's extension tells its codec, as everywhere in Hadoop. */
public final class DelimitedText implements FileFormat {
  private final TextFormat format;
  private final Configuration configuration;
  private final @Nullable CompressionCodec codec;
  private @Nullable CompressionCodecFactory codecs;

  public DelimitedText(
      TextFormat format, Optional<String> compression, Configuration configuration) {
    this.format = format;
    this.configuration = configuration;
    this.codec = compression.map(this::codecNamed).orElse(null);
  }

  private CompressionCodec codecNamed(String name) {
    CompressionCodec found = codecs().getCodecByName(name);
    if (found == null) {
      throw LadleException.usage(
          "There is no compression codec " + name + ". Use gzip, bzip2, deflate or snappy.");
    }
    return found;
  }

  private CompressionCodecFactory codecs() {
    if (codecs == null) {
      codecs = new CompressionCodecFactory(configuration);
    }
    return codecs;
  }

  @Override
  public String extension() {
    return codec == null ? "" : codec.getDefaultExtension();
  }

  @Override
  public BatchWriter newWriter(OutputStream file, List<Column> columns, Losses losses)
      throws IOException {
    return new TextWriter(
        codec == null ? file : codec.createOutputStream(file), format, columns, losses);
  }

  @Override
  public List<String> columnNames(InputFile file) throws IOException {
    if (format.header() != TextFormat.Header.PRESENT) {
      return Collections.emptyList();
    }
    try (RecordScanner records = scan(file)) {
      return records.header(new ByteVector());
    }
  }

  @Override
  public BatchReader newReader(InputFile file, List<Column> columns) throws IOException {
    return new TextReader(scan(file), format, columns, EXPORT_BATCH_BYTES);
  }

  private RecordScanner scan(InputFile file) throws IOException {
    CompressionCodec used = codecs().getCodec(file.path());
    InputStream stored = file.open();
    return new RecordScanner(
        used == null ? stored : used.createInputStream(stored), file.toString(), format);
  }
}
