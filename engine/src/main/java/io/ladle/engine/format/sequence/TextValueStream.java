package io.ladle.engine.format.sequence;

import io.ladle.engine.Remedy;
import io.ladle.engine.format.text.FramedText;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.WritableUtils;

/** A file's Text values as the one stream that {@link FramedText} reads. */
final class TextValueStream extends InputStream {
  private final ValueInput values;
  private final DataInputBuffer value;
  private boolean insideValue;

  TextValueStream(ValueInput values) {
    this.values = values;
    value = values.value();
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] into, int start, int room) throws IOException {
    if (room == 0) {
      return 0;
    }
    if (!insideValue) {
      if (!values.next()) {
        return -1;
      }
      skipLength();
      insideValue = true;
    }
    int count = Math.max(0, value.read(into, start, room));
    for (int i = start; i < start + count; i++) {
      if (into[i] == FramedText.END) {
        throw values.failure("the text is not UTF-8", Remedy.CORRECT_INPUT);
      }
    }
    if (count < room) {
      into[start + count++] = FramedText.END;
      insideValue = false;
    }
    return count;
  }

  private void skipLength() throws IOException {
    long length;
    try {
      length = WritableUtils.readVLong(value);
    } catch (EOFException e) {
      length = -1;
    }
    if (length != value.available()) {
      throw values.failure("it is damaged: its text has not the length that it states", null);
    }
  }

  @Override
  public void close() throws IOException {
    values.close();
  }
}
