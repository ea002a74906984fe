package io.ladle.engine.format.sequence;

import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.format.TextualFormat;
import io.ladle.engine.format.text.FramedText;
import io.ladle.engine.format.text.TextWriter;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.plan.TextFormat;
import java.io.IOException;
import java.util.List;
import java.util.function.LongPredicate;
import org.apache.hadoop.io.DataOutputBuffer;

/** Makes a value of each line that a text file would have, less its line end. */
final class TextValueWriter implements BatchWriter, TextualFormat.Copier {
  private final TextFormat format;
  private final ValueOutput values;
  private final DataOutputBuffer line = new DataOutputBuffer();
  private final TextWriter text;

  TextValueWriter(ValueOutput values, TextFormat format, List<Column> columns, Losses losses)
      throws IOException {
    this.values = values;
    this.format = format;
    text = new TextWriter(line, format, columns, losses);
    if (format.header() == TextFormat.Header.PRESENT) {
      appendLine();
    }
  }

  @Override
  public void write(ColumnBatch batch) throws IOException {
    for (int row = 0; row < batch.rows(); row++) {
      text.writeRow(batch, row);
      appendLine();
    }
  }

  @Override
  public void copy(InputFile from, LongPredicate keeps) throws IOException {
    FramedText.copy(
        new TextValueStream(ValueInput.open(from)),
        from.toString(),
        format,
        keeps,
        (data, start, end) -> {
          line.write(data, start, end - start);
          appendLine();
        });
  }

  private void appendLine() throws IOException {
    text.flush();
    values.append(line.getData(), line.getLength() - 1);
    line.reset();
  }

  @Override
  public void close() throws IOException {
    values.close();
  }
}
