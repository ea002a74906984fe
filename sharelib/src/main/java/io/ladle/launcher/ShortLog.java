package io.ladle.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;

/** Keeps a launcher's stdout short. Hue reads its last megabyte, and must find the start there. */
final class ShortLog extends OutputStream {
  /** Leaves room for what Oozie prints. */
  static final int LONGEST = 500_000;

  private final OutputStream overflow;
  private OutputStream current;
  private long written;

  ShortLog(OutputStream out, OutputStream overflow) {
    this.current = out;
    this.overflow = overflow;
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int start, int length) throws IOException {
    written += length;
    if (written > LONGEST && current != overflow) {
      current.write("\nThe rest is in the launcher's stderr.\n".getBytes(UTF_8));
      current = overflow;
    }
    current.write(bytes, start, length);
  }

  @Override
  public void flush() throws IOException {
    current.flush();
  }
}
