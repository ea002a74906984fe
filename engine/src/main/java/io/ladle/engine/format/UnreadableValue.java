package io.ladle.engine.format;

import io.ladle.engine.LadleException;

/** The words for a value in a typed file whose meaning is not certain. */
public final class UnreadableValue {
  private UnreadableValue() {}

  public static LadleException at(String column, long record, String file, String reason) {
    return LadleException.data(
        String.format(
            "Column %s, record %d of %s: the value cannot be read exactly: %s.",
            column, record, file, reason),
        null);
  }
}
