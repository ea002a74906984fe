package io.ladle.engine.hive;

import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.TextualFormat;
import io.ladle.engine.fs.InputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Text with a table's columns by position, of which the binary ones are in Base64. */
final class HiveText implements TextualFormat {
  private final TextualFormat text;
  private final List<HiveColumn> declared;

  HiveText(FileFormat text, List<HiveColumn> declared) {
    this.text = (TextualFormat) text;
    this.declared = declared;
  }

  @Override
  public String extension() {
    return text.extension();
  }

  @Override
  public String unit() {
    return text.unit();
  }

  @Override
  public List<Column> schemaOf(InputFile file) {
    return Collections.emptyList();
  }

  @Override
  public BatchWriter newWriter(OutputStream file, List<Column> columns, Losses losses)
      throws IOException {
    int[] binary = binaryAmong(columns);
    return text.newWriter(file, asText(columns, binary), losses)
        .after(batch -> recode(batch, binary, Base64.getEncoder()::encode));
  }

  @Override
  public BatchReader newReader(InputFile file, List<Column> columns) throws IOException {
    int[] binary = binaryAmong(columns);
    return text.newReader(file, asText(columns, binary))
        .then(batch -> recode(batch, binary, HiveText::decode));
  }

  @Override
  public boolean holdsText(InputFile file) throws IOException {
    return text.holdsText(file);
  }

  @Override
  public Copier newCopier(OutputStream file, List<Column> columns, Losses losses)
      throws IOException {
    return text.newCopier(file, columns, losses);
  }

  /** As in Hive, what is not Base64 stands for itself. */
  private static byte[] decode(byte[] field) {
    try {
      return Base64.getDecoder().decode(field);
    } catch (IllegalArgumentException e) {
      return field;
    }
  }

  private int[] binaryAmong(List<Column> columns) {
    return IntStream.range(0, Math.min(columns.size(), declared.size()))
        .filter(i -> declared.get(i).isBinary())
        .toArray();
  }

  private static List<Column> asText(List<Column> columns, int[] binary) {
    List<Column> spelled = new ArrayList<>(columns);
    for (int column : binary) {
      spelled.set(column, columns.get(column).as(DataType.TEXT));
    }
    return spelled;
  }

  private static ColumnBatch recode(ColumnBatch batch, int[] columns, UnaryOperator<byte[]> coder) {
    for (int column : columns) {
      for (int row = 0; row < batch.rows(); row++) {
        if (!batch.isNull(row, column)) {
          batch.set(row, column, coder.apply(batch.copy(row, column)));
        }
      }
    }
    return batch;
  }
}
