package io.ladle.engine.batch;

/**
 * The types that a {@link ColumnBatch} carries, each with the one spelling that every reader gives
 * and every writer takes. All but {@link #TEXT} and {@link #BINARY} are ASCII.
 */
public enum DataType {
  /** {@code 0} or {@code 1}. */
  BOOLEAN,
  /** Digits, perhaps after a minus. */
  INTEGER,
  /** An integer, perhaps with a point and more digits; or a word, as for {@link #DOUBLE}. */
  DECIMAL,
  /** As {@link #DOUBLE}; the value is the nearest float. */
  FLOAT,
  /** A decimal with an optional exponent, {@code NaN}, {@code Infinity} or {@code -Infinity}. */
  DOUBLE,
  /** UTF-8. */
  TEXT,
  /** The bytes themselves. */
  BINARY,
  /**
   * {@code 2020-01-31}, as {@link java.time.LocalDate} prints it ({@code -0043-03-15}, {@code
   * +10000-01-01}); or {@code infinity} or {@code -infinity}.
   */
  DATE,
  /** {@code 23:59:59}, perhaps with a fraction. It may be negative or pass 24 hours. */
  TIME,
  /** A date, a space and a time of day, in no zone; or a word, as for {@link #DATE}. */
  TIMESTAMP,
  /** A moment, spelled as a {@link #TIMESTAMP} in the zone of the transfer. */
  INSTANT;

  /** Whether a value of no bytes exists. */
  public boolean mayBeEmpty() {
    return this == TEXT || this == BINARY;
  }

  public boolean isExactNumber() {
    return this == INTEGER || this == DECIMAL;
  }

  public boolean hasTimeOfDay() {
    return this == TIME || this == TIMESTAMP || this == INSTANT;
  }

  public boolean isTemporal() {
    return this == DATE || hasTimeOfDay();
  }
}
