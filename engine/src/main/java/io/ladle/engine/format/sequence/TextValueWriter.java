package io.ladle.engine.format.sequence;

import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.format.text.TextWriter;
import io.ladle.engine.plan.TextFormat;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.io.DataOutputBuffer;

/** Makes a value of each line that a text file would have, less its line end. */
final class TextValueWriter implements BatchWriter {
  private final ValueOutput values;
  private final DataOutputBuffer line = new DataOutputBuffer();
  private final TextWriter text;

  TextValueWriter(ValueOutput values, TextFormat format, List<Column> columns, Losses losses)
      throws IOException {
    this.values = values;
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
