package io.ladle.engine.format.avro;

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
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Avro data files of flat records. */
public final class AvroFormat implements FileFormat {
  private final FormatSettings settings;
  private final BlockCodec codec;
  private final @Nullable Schema model;

  public AvroFormat(FormatSettings settings) {
    this(settings, null);
  }

  private AvroFormat(FormatSettings settings, @Nullable Schema model) {
    this.model = model;
    this.settings = settings;
    codec = BlockCodec.of(settings.compression().orElse(Compression.NONE));
  }

  @Override
  public String extension() {
    return ".avro";
  }

  @Override
  public boolean isTyped() {
    return true;
  }

  @Override
  public BatchWriter newWriter(OutputStream file, List<Column> columns, Losses losses)
      throws IOException {
    Schema schema =
        model == null ? RecordSchema.of(columns, settings) : RecordSchema.like(model, columns);
    return new AvroWriter(file, schema, columns, codec, settings.isForHive());
  }

  @Override
  public FileFormat modelledOn(InputFile file) throws IOException {
    try (BlockInput blocks = BlockInput.open(file)) {
      return new AvroFormat(settings, blocks.schema());
    }
  }

  @Override
  public List<Column> schemaOf(InputFile file) throws IOException {
    try (BlockInput blocks = BlockInput.open(file)) {
      return StoredField.columns(blocks.fields());
    }
  }

  @Override
  public BatchReader newReader(InputFile file, List<Column> columns) throws IOException {
    BlockInput blocks = BlockInput.open(file);
    try {
      return new AvroReader(blocks, file.toString(), columns);
    } catch (RuntimeException e) {
      blocks.close();
      throw e;
    }
  }
}
