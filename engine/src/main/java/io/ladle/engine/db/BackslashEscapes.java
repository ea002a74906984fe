package io.ladle.engine.db;

import io.ladle.engine.batch.ByteVector;

/** Spells text for a server that takes some bytes only as a backslash and a letter. */
public final class BackslashEscapes {
  /** What follows a backslash for each byte that needs one. */
  private final byte[] letterOf = new byte[256];

  /** Each character of {@code escaped} is spelled by the one at its place in {@code letters}. */
  public BackslashEscapes(String escaped, String letters) {
    for (int i = 0; i < escaped.length(); i++) {
      letterOf[escaped.charAt(i)] = (byte) letters.charAt(i);
    }
  }

  public void append(ByteVector out, byte[] data, int start, int end) {
    int run = start;
    for (int at = next(data, run, end); at < end; at = next(data, run, end)) {
      out.append(data, run, at - run);
      out.append('\\');
      out.append(letterOf[data[at] & 0xff]);
      run = at + 1;
    }
    out.append(data, run, end - run);
  }

  /** Finds a byte to escape. With no call inside it, this loop runs twice as fast. */
  private int next(byte[] data, int from, int end) {
    int at = from;
    while (at < end && letterOf[data[at] & 0xff] == 0) {
      at++;
    }
    return at;
  }
}
