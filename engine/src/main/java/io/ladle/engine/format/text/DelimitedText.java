package io.ladle.engine.format.text;

import io.ladle.engine.Progress;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.format.FormatSettings;
import io.ladle.engine.format.StreamCodecs;
import io.ladle.engine.format.TextualFormat;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.plan.Compression;
import io.ladle.engine.plan.TextFormat;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Text files, compressed or not. */
public final class DelimitedText implements TextualFormat {
  private final TextFormat format;
  private final Compression codec;

  public DelimitedText(FormatSettings settings) {
    this(settings.text(), settings.compression().orElse(Compression.NONE));
  }

  private DelimitedText(TextFormat format, Compression codec) {
    this.format = format;
    this.codec = codec;
  }

  /** Returns the format for one file, whose header shows how it was saved. */
  public DelimitedText fittedTo(InputFile file, List<String> tableColumns, Progress progress)
      throws IOException {
    if (format.header() != TextFormat.Header.PRESENT) {
      return this;
    }
    ByteVector head = new ByteVector();
    try (InputStream text = open(file)) {
      boolean more = true;
      while (more && head.size() < HeaderSearch.HEAD_BYTES) {
        more = head.appendFrom(text, HeaderSearch.HEAD_BYTES - head.size());
      }
    }
    TextFormat found =
        HeaderSearch.fit(format, Arrays.copyOf(head.array(), head.size()), tableColumns);
    HeaderSearch.findings(format, found).forEach(progress::note);
    return new DelimitedText(found, codec);
  }

  @Override
  public String extension() {
    return StreamCodecs.extension(codec);
  }

  @Override
  public String unit() {
    return "line";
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
    try (RecordScanner records = scan(file, format)) {
      return columnsOfHeader(records);
    }
  }

  static List<Column> columnsOfHeader(RecordScanner records) throws IOException {
    return records.header(new ByteVector()).stream()
        .filter(name -> !name.isEmpty())
        .map(name -> Column.of(name, DataType.TEXT))
        .collect(Collectors.toList());
  }

  @Override
  public BatchReader newReader(InputFile file, List<Column> columns) throws IOException {
    return new TextReader(scan(file, format), format, columns, EXPORT_BATCH_BYTES);
  }

  @Override
  public Copier newCopier(OutputStream file, List<Column> columns, Losses losses)
      throws IOException {
    return new TextCopier(StreamCodecs.compress(codec, file), format, columns, losses);
  }

  static RecordScanner scan(InputFile file, TextFormat format) throws IOException {
    return new RecordScanner(open(file), file.toString(), format);
  }

  private static InputStream open(InputFile file) throws IOException {
    return StreamCodecs.decompress(StreamCodecs.ofFile(file.path().getName()), file.open());
  }
}
