package io.ladle.engine.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.batch.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Guesses what lies half-way between two values. The database then finds the next real one. */
final class Midpoints {
  /** Nearly every collation has these in this order. */
  private static final String ALPHABET = "0123456789abcdefghijklmnopqrstuvwxyz";

  private Midpoints() {}

  /** Returns the guesses, likeliest first. There may be none. */
  static List<byte[]> between(byte[] low, byte[] high, DataType type) {
    if (type == DataType.BINARY) {
      return ofBytes(low, high);
    }
    return ofText(new String(low, UTF_8), new String(high, UTF_8), type).stream()
        .map(guess -> guess.getBytes(UTF_8))
        .collect(Collectors.toList());
  }

  private static List<String> ofText(String low, String high, DataType type) {
    switch (type) {
      case INTEGER:
      case DECIMAL:
      case FLOAT:
      case DOUBLE:
        BigDecimal sum = new BigDecimal(low).add(new BigDecimal(high));
        return Collections.singletonList(
            sum.divide(BigDecimal.valueOf(2), RoundingMode.CEILING).toPlainString());
      case DATE:
      case TIMESTAMP:
      case INSTANT:
        return ofTimes(low, high, type == DataType.DATE);
      case TEXT:
        return ofWords(low, high);
      default:
        return Collections.emptyList();
    }
  }

  private static List<String> ofTimes(String low, String high, boolean dates) {
    String time = dates ? "T00:00" : "";
    try {
      LocalDateTime from = LocalDateTime.parse(low.replace(' ', 'T') + time);
      LocalDateTime to = LocalDateTime.parse(high.replace(' ', 'T') + time);
      LocalDateTime middle = from.plus(Duration.between(from, to).dividedBy(2));
      return Collections.singletonList(
          dates
              ? middle.plusHours(12).toLocalDate().toString()
              : middle.truncatedTo(ChronoUnit.MICROS).toString().replace('T', ' '));
    } catch (DateTimeException e) {
      // MySQL can be told to keep 30 February.
      return Collections.emptyList();
    }
  }

  private static List<String> ofWords(String low, String high) {
    int at = 0;
    while (at < high.length() && low.regionMatches(true, at, high, at, 1)) {
      at++;
    }
    int from = at < low.length() ? ALPHABET.indexOf(Character.toLowerCase(low.charAt(at))) : -1;
    int to = at < high.length() ? ALPHABET.indexOf(Character.toLowerCase(high.charAt(at))) : -1;
    if (to <= from) {
      return Collections.emptyList();
    }
    char middle = ALPHABET.charAt((from + to + 1) / 2);
    return Arrays.asList(
        high.substring(0, at) + middle, high.substring(0, at) + Character.toUpperCase(middle));
  }

  private static List<byte[]> ofBytes(byte[] low, byte[] high) {
    for (int at = 0; at < high.length; at++) {
      int from = at < low.length ? low[at] & 0xff : -1;
      if (from != (high[at] & 0xff)) {
        byte[] guess = Arrays.copyOf(high, at + 1);
        guess[at] = (byte) ((from + (high[at] & 0xff) + 1) / 2);
        return Collections.singletonList(guess);
      }
    }
    return Collections.emptyList();
  }
}
