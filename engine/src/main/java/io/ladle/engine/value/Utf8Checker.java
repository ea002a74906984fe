package io.ladle.engine.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.Remedy;
import io.ladle.engine.batch.BadValueException;
import io.ladle.engine.batch.ColumnBatch;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Refuses text in another encoding, which a driver would fill with replacement characters. */
final class Utf8Checker implements CellParser {
  private final CharsetDecoder decoder = UTF_8.newDecoder();
  private final CharBuffer discarded = CharBuffer.allocate(512);

  @Override
  public void parse(ColumnBatch batch, int row, int column) {
    byte[] data = batch.bytes().array();
    int at = batch.start(row, column);
    int end = at + batch.length(row, column);
    while (at < end && data[at] >= 0) {
      at++;
    }
    if (at == end) {
      return;
    }
    ByteBuffer rest = ByteBuffer.wrap(data, at, end - at);
    CoderResult result;
    do {
      discarded.clear();
      result = decoder.reset().decode(rest, discarded, true);
    } while (result.isOverflow());
    if (result.isError()) {
      throw new BadValueException(
          row, column, "is not UTF-8, the only encoding that is read", Remedy.CORRECT_INPUT);
    }
  }
}
