package io.ladle.engine.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.Losses;

/** Takes out of text what Hive's default format reads as separators, where the user asks for it. */
final class LineBreakReplacer implements CellParser {
  private final byte[] replacement;
  private final Losses losses;

  LineBreakReplacer(String replacement, Losses losses) {
    this.replacement = replacement.getBytes(UTF_8);
    this.losses = losses;
  }

  @Override
  public void parse(ColumnBatch batch, int row, int column) {
    ByteVector bytes = batch.bytes();
    byte[] data = bytes.array();
    int start = batch.start(row, column);
    int end = start + batch.length(row, column);
    int copy = bytes.size();
    int run = start;
    for (int i = start; i < end; i++) {
      if (data[i] == '\n' || data[i] == '\r' || data[i] == 1) {
        bytes.append(data, run, i - run);
        bytes.append(replacement);
        run = i + 1;
      }
    }
    if (run > start) {
      bytes.append(data, run, end - run);
      batch.setSlice(row, column, copy, bytes.size() - copy);
      losses.count(column, "whose line breaks or 0x01 were replaced");
    }
  }
}
