package io.ladle.bench.differential;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/** MySQL's common types, each with values that Sqoop's Java classes hold exactly. */
final class RandomValues {
  /** A value is a string for a type of text, and something else for any other. */
  record Type(String sql, Supplier<Object> values) {}

  private static final String[] PIECES = {
    "a", "Zb", "0", " ", ",", "|", ";", ":", ".", "-", "\t", "\1", "\2", "\n", "\r", "\"", "'", "~",
    "\\", "^", "N", "null", "é", "名称", "👑", "\0", "\u2028"
  };

  private final Random random;

  RandomValues(Random random) {
    this.random = random;
  }

  /** {@code secondDigits} is how many digits of a second the file format keeps. */
  List<Type> types(int secondDigits) {
    List<Type> types = new ArrayList<>();
    types.addAll(numberTypes());
    types.addAll(
        List.of(
            new Type("CHAR(30)", () -> text().stripTrailing()),
            new Type("VARCHAR(40)", this::text),
            new Type("VARCHAR(40)", () -> oneOf("", "null", "NULL", "\\N", " ", "n/a", "true")),
            new Type("VARCHAR(9) CHARACTER SET latin1", () -> oneOf("café", "€ 5", "ÿ")),
            new Type("TEXT", this::text),
            new Type("ENUM('x', 'y z', 'null')", () -> oneOf("x", "y z", "null")),
            new Type("SET('x', 'y')", () -> oneOf("", "x", "x,y")),
            new Type("JSON", () -> oneOf("1", "null", "[1, 2]", "{\"k\": \"é\\\\n\"}")),
            new Type("BINARY(3)", this::threeBytes),
            new Type("VARBINARY(9)", this::threeBytes),
            new Type("BLOB", this::threeBytes),
            new Type("DATE", () -> moment(1000, 9999, 0).toLocalDate()),
            new Type("TIME", () -> LocalTime.ofSecondOfDay(random.nextInt(86_400))),
            new Type("DATETIME", () -> moment(1000, 9999, 0)),
            new Type("DATETIME(6)", () -> moment(1800, 2100, secondDigits)),
            new Type("TIMESTAMP(3)", () -> moment(1971, 2037, 3))));
    return types;
  }

  private List<Type> numberTypes() {
    int precision = 1 + random.nextInt(38);
    int scale = random.nextInt(Math.min(precision, 30) + 1);
    return List.of(
        new Type("TINYINT(1)", () -> random.nextInt(2)),
        new Type("BIT(1)", random::nextBoolean),
        new Type("TINYINT", () -> signed(8)),
        new Type("TINYINT UNSIGNED", () -> random.nextInt(256)),
        new Type("SMALLINT", () -> signed(16)),
        new Type("SMALLINT UNSIGNED", () -> random.nextInt(65_536)),
        new Type("MEDIUMINT", () -> signed(24)),
        new Type("MEDIUMINT UNSIGNED", () -> signed(24) & 0xffffff),
        new Type("INT", () -> signed(32)),
        new Type("INT(8) ZEROFILL", () -> signed(32) & 0xffffffffL),
        new Type("YEAR", () -> 1901 + random.nextInt(255)),
        new Type("BIGINT", () -> signed(64)),
        new Type("BIGINT UNSIGNED", () -> signed(64) & Long.MAX_VALUE),
        new Type("DECIMAL(%d,%d)".formatted(precision, scale), () -> decimal(precision, scale)),
        new Type("DECIMAL(65,30)", () -> decimal(65, 30)),
        // The server sends six digits of a FLOAT.
        new Type("FLOAT", () -> decimal(6, random.nextInt(40) - 20)),
        new Type("DOUBLE", () -> decimal(17, random.nextInt(50) - 25).doubleValue()),
        new Type("DOUBLE", this::anyDouble),
        new Type("DOUBLE(10,2)", () -> decimal(10, 2)));
  }

  private Object oneOf(Object... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private long signed(int bits) {
    long smallest = -1L << (bits - 1);
    long any = random.nextLong() >> (Long.SIZE - 1 - random.nextInt(bits));
    return (Long) oneOf(smallest, ~smallest, 0L, any, any, any);
  }

  private BigDecimal decimal(int precision, int scale) {
    BigInteger limit = BigInteger.TEN.pow(1 + random.nextInt(precision));
    BigDecimal size = new BigDecimal(new BigInteger(256, random).mod(limit), scale);
    return random.nextBoolean() ? size : size.negate();
  }

  private Object anyDouble() {
    double any = Double.longBitsToDouble(random.nextLong() & 0xffefffffffffffffL);
    double twos = Math.scalb(1.0, random.nextInt(200) - 100);
    return oneOf(any, any, twos, oneOf(Double.MIN_VALUE, Double.MAX_VALUE, 2e23, 1e7, 0.001, 0.0));
  }

  private String text() {
    StringBuilder text = new StringBuilder();
    for (int pieces = random.nextInt(6); pieces > 0; pieces--) {
      text.append(oneOf((Object[]) PIECES));
    }
    return text.toString();
  }

  private byte[] threeBytes() {
    byte[] bytes = new byte[3];
    random.nextBytes(bytes);
    return bytes;
  }

  /** One in four is near a change of the clocks. None is in an hour or a day that was skipped. */
  private LocalDateTime moment(int firstYear, int lastYear, int digits) {
    long first = LocalDate.of(firstYear, 1, 1).toEpochDay() * 86_400;
    long last = LocalDate.of(lastYear, 12, 31).toEpochDay() * 86_400;
    int nano = random.nextInt((int) Math.pow(10, digits)) * (int) Math.pow(10, 9 - digits);
    LocalDateTime moment =
        random.nextInt(4) > 0
            ? LocalDateTime.ofEpochSecond(random.nextLong(first, last), nano, ZoneOffset.UTC)
            : LocalDateTime.parse(oneOf("2021-03-14", "2021-11-07") + "T00:00")
                .plusMinutes(random.nextInt(240));
    boolean skipped =
        ZoneId.of(Tools.ZONE).getRules().getValidOffsets(moment).isEmpty()
            || (moment.getYear() == 1582 && moment.getMonthValue() == 10);
    return skipped ? moment(firstYear, lastYear, digits) : moment;
  }
}
