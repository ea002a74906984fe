package io.ladle.engine.format.sequence;

import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.format.FormatSettings;
import io.ladle.engine.format.TextualFormat;
import io.ladle.engine.format.text.FramedText;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.plan.Compression;
import io.ladle.engine.plan.TextFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;

/**
 * SequenceFiles whose values are delimited text, and for reading also Sqoop's generated records.
 * Hadoop's own classes for the container need native libraries for some codecs, and the classes
 * that the file names.
 */
public final class SequenceFormat implements TextualFormat {
  private final FormatSettings settings;

  public SequenceFormat(FormatSettings settings) {
    this.settings = settings;
  }

  @Override
  public String extension() {
    return "";
  }

  @Override
  public BatchWriter newWriter(OutputStream file, List<Column> columns, Losses losses)
      throws IOException {
    return new TextValueWriter(newOutput(file), settings.text(), columns, losses);
  }

  @Override
  public Copier newCopier(OutputStream file, List<Column> columns, Losses losses)
      throws IOException {
    return new TextValueWriter(newOutput(file), settings.text(), columns, losses);
  }

  private ValueOutput newOutput(OutputStream file) throws IOException {
    return new ValueOutput(file, settings.compression().orElse(Compression.NONE));
  }

  @Override
  public boolean holdsText(InputFile file) throws IOException {
    try (ValueInput values = ValueInput.open(file)) {
      return values.holdsText();
    }
  }

  @Override
  public List<Column> schemaOf(InputFile file) throws IOException {
    if (settings.text().header() != TextFormat.Header.PRESENT) {
      return Collections.emptyList();
    }
    try (ValueInput values = ValueInput.open(file)) {
      return values.holdsText()
          ? FramedText.header(new TextValueStream(values), file.toString(), settings.text())
          : Collections.emptyList();
    }
  }

  @Override
  public BatchReader newReader(InputFile file, List<Column> columns) throws IOException {
    ValueInput values = ValueInput.open(file);
    return values.holdsText()
        ? FramedText.newReader(
            new TextValueStream(values), file.toString(), settings.text(), columns)
        : new SqoopRecordReader(values, columns, settings.types().zone());
  }
}
