package io.ladle.engine.format.orc;

import io.ladle.engine.LadleException;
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
import org.apache.orc.CompressionKind;

/** ORC files, as Hive and Spark read and write them. */
public final class Orc implements FileFormat {
  private final FormatSettings settings;
  private final CompressionKind codec;

  public Orc(FormatSettings settings) {
    this.settings = settings;
    codec = codecOf(settings.compression().orElse(Compression.SNAPPY));
  }

  private static CompressionKind codecOf(Compression compression) {
    switch (compression) {
      case GZIP:
      case DEFLATE:
        return CompressionKind.ZLIB;
      case BZIP2:
        throw LadleException.usage("ORC has no bzip2 codec. Use snappy, zlib, zstd, lz4 or none.");
      default:
        return CompressionKind.valueOf(compression.name());
    }
  }

  @Override
  public String extension() {
    return ".orc";
  }

  @Override
  public boolean isTyped() {
    return true;
  }

  @Override
  public BatchWriter newWriter(OutputStream file, List<Column> columns, Losses losses)
      throws IOException {
    return new OrcWriter(file, columns, losses, codec, settings.writerMemory());
  }

  @Override
  public List<Column> schemaOf(InputFile file) throws IOException {
    try (OrcInput input = new OrcInput(file, settings.configuration())) {
      return OrcTypes.columnsOf(input.schema(), input.names());
    }
  }

  @Override
  public BatchReader newReader(InputFile file, List<Column> columns) throws IOException {
    OrcInput input = new OrcInput(file, settings.configuration());
    try {
      return new OrcReader(input, Column.names(columns));
    } catch (IOException | RuntimeException e) {
      input.close();
      throw e;
    }
  }
}
