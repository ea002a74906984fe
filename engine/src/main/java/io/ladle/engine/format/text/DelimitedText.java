package io.ladle.engine.format.text;

import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.FormatSettings;
import io.ladle.engine.format.StreamCodecs;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.plan.Compression;
import io.ladle.engine.plan.TextFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Text files, compressed or not. */
public final class DelimitedText implements FileFormat {
  private final TextFormat format;
  private final Compression codec;

  public DelimitedText(FormatSettings settings) {
    format = settings.text();
    codec = settings.compression().orElse(Compression.NONE);
  }

  @Override
  public String extension() {
    return StreamCodecs.extension(codec);
  }

  @Override
  public boolean isTyped() {
    return false;
  }

  @Override
  public BatchWriter newWriter(OutputStream file, List<Column> columns, Losses losses)
      throws IOException {
    return new TextWriter(StreamCodecs.compress(codec, file), format, columns, losses);
  }

  @Override
  public List<Column> schemaOf(InputFile file) throws IOException {
    if (format.header() != TextFormat.Header.PRESENT) {
      return Collections.emptyList();
    }
    try (RecordScanner records = scan(file)) {
      return records.header(new ByteVector()).stream()
          .map(name -> Column.of(name, DataType.TEXT))
          .collect(Collectors.toList());
    }
  }

  @Override
  public BatchReader newReader(InputFile file, List<Column> columns) throws IOException {
    return new TextReader(scan(file), format, columns, EXPORT_BATCH_BYTES);
  }

  private RecordScanner scan(InputFile file) throws IOException {
    InputStream text =
        StreamCodecs.decompress(StreamCodecs.ofFile(file.path().getName()), file.open());
    return new RecordScanner(text, file.toString(), format);
  }
}
