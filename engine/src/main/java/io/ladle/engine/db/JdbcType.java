package io.ladle.engine.db;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.batch.DataType;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The types of standard JDBC. Dates go through java.time, so the JVM's zone changes nothing. */
@SuppressWarnings("ImmutableEnumChecker") // The lambdas hold no state.
enum JdbcType implements TypeMapping {
  BOOLEAN(
      DataType.BOOLEAN,
      (result, i) -> result.getBoolean(i) ? "1" : "0",
      (statement, i, text) -> statement.setBoolean(i, text.equals("1"))),
  INTEGER(DataType.INTEGER, JdbcType::readNumber, JdbcType::bindNumber),
  DECIMAL(DataType.DECIMAL, JdbcType::readNumber, JdbcType::bindNumber),
  FLOAT(
      DataType.FLOAT,
      (result, i) -> Double.toString(result.getFloat(i)),
      (statement, i, text) -> statement.setFloat(i, (float) Double.parseDouble(text))),
  DOUBLE(
      DataType.DOUBLE,
      (result, i) -> Double.toString(result.getDouble(i)),
      (statement, i, text) -> statement.setDouble(i, Double.parseDouble(text))),
  TEXT(DataType.TEXT, ResultSet::getString, PreparedStatement::setString),
  UNICODE_TEXT(DataType.TEXT, ResultSet::getString, PreparedStatement::setNString),
  DATE(
      DataType.DATE,
      (result, i) -> Objects.toString(result.getObject(i, LocalDate.class), null),
      (statement, i, text) -> statement.setObject(i, LocalDate.parse(text))),
  TIME(
      DataType.TIME,
      (result, i) -> format(result.getObject(i, LocalTime.class), DateTimeFormatter.ISO_LOCAL_TIME),
      (statement, i, text) -> statement.setObject(i, LocalTime.parse(text))),
  TIMESTAMP(
      DataType.TIMESTAMP,
      (result, i) -> format(result.getObject(i, LocalDateTime.class), Formats.LOCAL),
      (statement, i, text) -> statement.setObject(i, LocalDateTime.parse(text, Formats.LOCAL))),
  INSTANT(
      DataType.INSTANT,
      (result, i) -> format(result.getObject(i, OffsetDateTime.class), Formats.UTC),
      (statement, i, text) ->
          statement.setObject(
              i, LocalDateTime.parse(text, Formats.LOCAL).atOffset(ZoneOffset.UTC))),
  BINARY(DataType.BINARY, ResultSet::getString, PreparedStatement::setString) {
    @Override
    public byte @Nullable [] read(ResultSet result, int index) throws SQLException {
      return result.getBytes(index);
    }

    @Override
    public void bind(PreparedStatement statement, int index, byte[] value) throws SQLException {
      statement.setBytes(index, value);
    }
  };

  private interface Getter {
    @Nullable String get(ResultSet result, int index) throws SQLException;
  }

  private interface Setter {
    void set(PreparedStatement statement, int index, String text) throws SQLException;
  }

  private static final class Formats {
    static final DateTimeFormatter LOCAL =
        new DateTimeFormatterBuilder()
            .append(DateTimeFormatter.ISO_LOCAL_DATE)
            .appendLiteral(' ')
            .append(DateTimeFormatter.ISO_LOCAL_TIME)
            .toFormatter(Locale.ROOT);
    static final DateTimeFormatter UTC = LOCAL.withZone(ZoneOffset.UTC);
  }

  private final DataType type;
  private final Getter getter;
  private final Setter setter;

  JdbcType(DataType type, Getter getter, Setter setter) {
    this.type = type;
    this.getter = getter;
    this.setter = setter;
  }

  static Optional<TypeMapping> of(int jdbcType, int precision) {
    switch (jdbcType) {
      case Types.BOOLEAN:
        return Optional.of(BOOLEAN);
      case Types.BIT:
        return precision <= 1 ? Optional.of(BOOLEAN) : Optional.empty();
      case Types.TINYINT:
      case Types.SMALLINT:
      case Types.INTEGER:
      case Types.BIGINT:
        return Optional.of(INTEGER);
      case Types.NUMERIC:
      case Types.DECIMAL:
        return Optional.of(DECIMAL);
      case Types.REAL:
        return Optional.of(FLOAT);
      case Types.FLOAT:
      case Types.DOUBLE:
        return Optional.of(DOUBLE);
      case Types.CHAR:
      case Types.VARCHAR:
      case Types.LONGVARCHAR:
      case Types.CLOB:
        return Optional.of(TEXT);
      case Types.NCHAR:
      case Types.NVARCHAR:
      case Types.LONGNVARCHAR:
      case Types.NCLOB:
        return Optional.of(UNICODE_TEXT);
      case Types.BINARY:
      case Types.VARBINARY:
      case Types.LONGVARBINARY:
      case Types.BLOB:
        return Optional.of(BINARY);
      case Types.DATE:
        return Optional.of(DATE);
      case Types.TIME:
        return Optional.of(TIME);
      case Types.TIMESTAMP:
        return Optional.of(TIMESTAMP);
      case Types.TIMESTAMP_WITH_TIMEZONE:
        return Optional.of(INSTANT);
      default:
        return Optional.empty();
    }
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public byte @Nullable [] read(ResultSet result, int index) throws SQLException {
    String text = getter.get(result, index);
    return text == null || result.wasNull() ? null : text.getBytes(UTF_8);
  }

  @Override
  public void bind(PreparedStatement statement, int index, byte[] value) throws SQLException {
    setter.set(statement, index, new String(value, UTF_8));
  }

  private static @Nullable String readNumber(ResultSet result, int index) throws SQLException {
    BigDecimal value = result.getBigDecimal(index);
    return value == null ? null : value.toPlainString();
  }

  private static void bindNumber(PreparedStatement statement, int index, String text)
      throws SQLException {
    BigDecimal value = new BigDecimal(text);
    if (value.scale() == 0 && value.unscaledValue().bitLength() < Long.SIZE) {
      // A decimal parameter can keep a database from using an integer column's index.
      statement.setLong(index, value.longValue());
    } else {
      statement.setBigDecimal(index, value);
    }
  }

  private static @Nullable String format(@Nullable TemporalAccessor value, DateTimeFormatter as) {
    return value == null ? null : as.format(value);
  }
}
