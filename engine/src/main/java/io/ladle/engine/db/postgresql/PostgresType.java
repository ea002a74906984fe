package io.ladle.engine.db.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.Remedy;
import io.ladle.engine.batch.BadValueException;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.db.DeclaredType;
import io.ladle.engine.db.TypeMapping;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's types, which travel as the server's own text. A domain shows as its base type. */
@SuppressWarnings("ImmutableEnumChecker") // The names are never changed.
enum PostgresType implements TypeMapping {
  BOOLEAN(DataType.BOOLEAN, "bool"),
  SMALLINT(DataType.INTEGER, "int2", "smallserial"),
  INTEGER(DataType.INTEGER, "int4", "serial"),
  BIGINT(DataType.INTEGER, "int8", "bigserial"),
  OID(DataType.INTEGER, "oid"),
  NUMERIC(DataType.DECIMAL, "numeric"),
  MONEY(DataType.DECIMAL, "money"),
  REAL(DataType.FLOAT, "float4"),
  DOUBLE(DataType.DOUBLE, "float8"),
  BYTEA(DataType.BINARY, "bytea"),
  DATE(DataType.DATE, "date"),
  TIME(DataType.TIME, "time"),
  TIMESTAMP(DataType.TIMESTAMP, "timestamp"),
  TIMESTAMPTZ(DataType.INSTANT, "timestamptz"),
  /** Text that is not dates or times, but has seconds, which the server rounds to six digits. */
  WITH_SECONDS(DataType.TEXT, "interval", "timetz"),
  ORDERED_TEXT(
      DataType.TEXT, "bpchar", "citext", "uuid", "inet", "cidr", "macaddr", "bit", "varbit"),
  /** Anything else. Many such types have no order. */
  OTHER(DataType.TEXT);

  private static final Pattern FINITE_NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");
  private static final Pattern BELOW_MICROSECONDS = Pattern.compile("\\.\\d{6,}?[1-9]");

  private final DataType type;
  private final String[] names;

  PostgresType(DataType type, String... names) {
    this.type = type;
    this.names = names;
  }

  static PostgresType of(DeclaredType declared) {
    // The driver calls text, varchar, name and every enum VARCHAR.
    return Arrays.stream(values())
        .filter(type -> Arrays.asList(type.names).contains(declared.name()))
        .findFirst()
        .orElse(declared.jdbcType() == Types.VARCHAR ? ORDERED_TEXT : OTHER);
  }

  /** A precision of 0 means that none was declared, as is so for any parameter of a routine. */
  Column column(String name, DeclaredType declared, int moneyScale) {
    switch (this) {
      case SMALLINT:
        return Column.of(name, type, Short.SIZE, 0);
      case INTEGER:
        return Column.of(name, type, Integer.SIZE, 0);
      case MONEY:
        return Column.of(name, type, 19, moneyScale);
      case NUMERIC:
        // The driver does not extend the sign of the scale's eleven bits.
        return declared.precision() == 0
            ? Column.of(name, type)
            : Column.of(name, type, declared.precision(), declared.scale() << 21 >> 21);
      default:
        return type.hasTimeOfDay()
            ? Column.of(name, type, 0, declared.precision() == 0 ? 6 : declared.scale())
            : Column.of(name, type);
    }
  }

  @Override
  public DataType type() {
    return type;
  }

  /** Money's own text follows lc_monetary, and a numeric's does not. */
  @Override
  public String select(String quotedName) {
    return this == MONEY ? "CAST(" + quotedName + " AS numeric)" : quotedName;
  }

  @Override
  public String placeholder() {
    return this == MONEY ? asMoney("?") : "?";
  }

  private static String asMoney(String number) {
    return "CAST(CAST(" + number + " AS numeric) AS money)";
  }

  @Override
  public byte @Nullable [] read(ResultSet result, int index) throws SQLException {
    return result.getBytes(index);
  }

  @Override
  public void normalize(ColumnBatch batch, int column, Consumer<String> changed) {
    if (this != BOOLEAN && !hasDate()) {
      return;
    }
    for (int row = 0; row < batch.rows(); row++) {
      if (batch.isNull(row, column)) {
        continue;
      }
      if (this == BOOLEAN) {
        byte[] data = batch.bytes().array();
        int at = batch.start(row, column);
        data[at] = (byte) (data[at] == 't' ? '1' : '0');
      } else {
        PostgresDates.toBatchSpelling(batch, row, column, this == TIMESTAMPTZ);
      }
    }
  }

  boolean hasDate() {
    return type.isTemporal() && this != TIME;
  }

  @Override
  public void refuseSilentChanges(ColumnBatch batch, int index, Column column) {
    for (int row = 0; type == DataType.TEXT && row < batch.rows(); row++) {
      byte[] data = batch.bytes().array();
      int start = batch.start(row, index);
      for (int at = start, end = start + batch.length(row, index); at < end; at++) {
        if (data[at] == 0) {
          throw new BadValueException(
              row,
              index,
              "has a NUL character, which PostgreSQL cannot store",
              Remedy.CORRECT_INPUT);
        }
      }
      if (this == WITH_SECONDS
          && !batch.isNull(row, index)
          && BELOW_MICROSECONDS.matcher(batch.string(row, index)).find()) {
        throw new BadValueException(
            row, index, "has more than 6 digits after the point", Remedy.CORRECT_INPUT);
      }
    }
  }

  /** Text of no stated type takes the type of its column, so no operator or index is missed. */
  @Override
  public void bind(PreparedStatement statement, int index, byte[] value) throws SQLException {
    if (this == BYTEA) {
      statement.setBytes(index, value);
    } else {
      statement.setObject(index, text(value), Types.OTHER);
    }
  }

  @Override
  public void bindNull(PreparedStatement statement, int index, int jdbcType) throws SQLException {
    statement.setNull(index, Types.OTHER);
  }

  /** COPY takes no parameters. */
  @Override
  public Optional<String> literal(byte[] value) {
    String text = text(value);
    if (this == MONEY) {
      return Optional.of(asMoney(quote(text)));
    }
    // Unquoted, a bound may lie outside the column's own range.
    boolean bare = type.isExactNumber() && FINITE_NUMBER.matcher(text).matches();
    return Optional.of(bare ? text : quote(text));
  }

  /** This form means the same whatever standard_conforming_strings is. */
  static String quote(String text) {
    return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'";
  }

  /** Returns a cell as the server reads it. */
  String text(byte[] value) {
    if (this == BYTEA) {
      ByteVector hex = new ByteVector();
      for (byte each : value) {
        hex.appendHex(each);
      }
      return "\\x" + new String(hex.array(), 0, hex.size(), UTF_8);
    }
    String text = new String(value, UTF_8);
    return hasDate() ? PostgresDates.toServerSpelling(text) : text;
  }

  @Override
  public boolean isOrdered() {
    return this != OTHER;
  }
}
