package io.ladle.engine.db.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.Remedy;
import io.ladle.engine.batch.BadValueException;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.db.DeclaredType;
import io.ladle.engine.db.TypeMapping;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** MySQL's types. Its text protocol already spells most of them as a batch does. */
enum MySqlType implements TypeMapping {
  INTEGER(DataType.INTEGER),
  DECIMAL(DataType.DECIMAL),
  UNSIGNED_INTEGER(DataType.INTEGER),
  UNSIGNED_DECIMAL(DataType.DECIMAL),
  YEAR(DataType.INTEGER),
  BIT(DataType.BOOLEAN),
  BITS(DataType.INTEGER),
  SIXTY_FOUR_BITS(DataType.DECIMAL),
  FLOAT(DataType.FLOAT),
  FIXED_SCALE_FLOAT(DataType.FLOAT),
  DOUBLE(DataType.DOUBLE),
  TEXT(DataType.TEXT),
  JSON(DataType.TEXT),
  BINARY(DataType.BINARY),
  GEOMETRY(DataType.BINARY),
  DATE(DataType.DATE),
  TIME(DataType.TIME),
  DATETIME(DataType.TIMESTAMP),
  TIMESTAMP(DataType.INSTANT);

  private static final Pattern SHORT_YEAR = Pattern.compile("0*[1-9]\\d?");

  private final DataType type;

  MySqlType(DataType type) {
    this.type = type;
  }

  static Optional<TypeMapping> of(DeclaredType declared) {
    boolean unsigned = declared.name().contains("UNSIGNED");
    String name = baseName(declared);
    if (unsigned && name.equals("BIGINT")) {
      return Optional.of(UNSIGNED_DECIMAL);
    }
    if (name.matches("(MULTI)?(POINT|LINESTRING|POLYGON)|GEOM.*COLLECTION")) {
      return Optional.of(GEOMETRY);
    }
    switch (name.replaceFirst("^(TINY|SMALL|MEDIUM|BIG|LONG|VAR)", "")) {
      case "BOOLEAN":
      case "INT":
      case "INTEGER":
        return Optional.of(unsigned ? UNSIGNED_INTEGER : INTEGER);
      case "DECIMAL":
        return Optional.of(unsigned ? UNSIGNED_DECIMAL : DECIMAL);
      case "BIT":
        return Optional.of(
            declared.precision() == 1
                ? BIT
                : declared.precision() < Long.SIZE ? BITS : SIXTY_FOUR_BITS);
      case "FLOAT":
        return Optional.of(hasFixedScale(declared) ? FIXED_SCALE_FLOAT : FLOAT);
      case "CHAR":
      case "TEXT":
      case "ENUM":
      case "SET":
      case "NULL":
      case "UUID":
      case "INET4":
      case "INET6":
        return Optional.of(TEXT);
      case "BINARY":
      case "BLOB":
      case "VECTOR":
        return Optional.of(BINARY);
      case "DOUBLE":
      case "YEAR":
      case "JSON":
      case "GEOMETRY":
      case "DATE":
      case "TIME":
      case "DATETIME":
      case "TIMESTAMP":
        return Optional.of(valueOf(name));
      default:
        return Optional.empty();
    }
  }

  private static String baseName(DeclaredType declared) {
    return StringUtils.substringBefore(declared.name(), " ").toUpperCase(Locale.ROOT);
  }

  /** Whether a FLOAT or DOUBLE was declared with (M,D). Drivers give 0 or 31 if it was not. */
  private static boolean hasFixedScale(DeclaredType declared) {
    // The widths of a plain FLOAT, a plain DOUBLE and a computed one.
    boolean plainWidth =
        declared.precision() == 12 || declared.precision() == 22 || declared.precision() == 23;
    return declared.scale() == 0 ? !plainWidth : declared.scale() < 31;
  }

  static Column columnOf(String name, DeclaredType declared, DataType type) {
    switch (type) {
      case INTEGER:
        Column number = Column.of(name, type, bitsOf(declared), 0);
        // By default drivers call a YEAR a DATE, and Sqoop's Avro files record that.
        return baseName(declared).equals("YEAR") ? number.inDatabase(Types.DATE, false) : number;
      case DECIMAL:
        boolean integer = !baseName(declared).equals("DECIMAL");
        return Column.of(name, type, integer ? 20 : declared.precision(), declared.scale());
      case FLOAT:
      case DOUBLE:
        return Column.of(
            name, type, 0, hasFixedScale(declared) ? declared.scale() : Column.ANY_SCALE);
      case TIME:
      case TIMESTAMP:
      case INSTANT:
        // Connector/J tells the digits of a second only through the width of the column.
        String widest = type == DataType.TIME ? "-838:59:59." : "2020-01-31 23:59:59.";
        return Column.of(
            name, type, 0, Math.max(declared.scale(), declared.precision() - widest.length()));
      default:
        return Column.of(name, type);
    }
  }

  private static int bitsOf(DeclaredType declared) {
    int widening = declared.name().contains("UNSIGNED") ? 2 : 1;
    switch (baseName(declared)) {
      case "BOOLEAN":
      case "TINYINT":
        return Byte.SIZE * widening;
      case "SMALLINT":
        return Short.SIZE * widening;
      case "YEAR":
        return Short.SIZE;
      case "MEDIUMINT":
        return Integer.SIZE;
      case "INT":
      case "INTEGER":
        return Integer.SIZE * widening;
      default:
        return Long.SIZE;
    }
  }

  @Override
  public DataType type() {
    return type;
  }

  @Override
  public String select(String quotedName) {
    switch (this) {
      case FLOAT:
        // As text, the server rounds a FLOAT to six digits, and a DOUBLE not at all.
        return quotedName + " * 1e0";
      case BIT:
      case BITS:
      case SIXTY_FOUR_BITS:
        // Otherwise it comes as bits or as digits, depending on the query's plan.
        return "CAST(" + quotedName + " AS UNSIGNED)";
      default:
        return quotedName;
    }
  }

  /** Whether text must become a number before it is stored: BIT would take its characters. */
  boolean isStoredFromNumber() {
    return this == BIT || this == BITS || this == SIXTY_FOUR_BITS || this == YEAR;
  }

  @Override
  public byte @Nullable [] read(ResultSet result, int index) throws SQLException {
    return MariaDbDriver.made(result) ? MariaDbReader.cell(result, index) : result.getBytes(index);
  }

  @Override
  public void normalize(ColumnBatch batch, int column, Consumer<String> changed) {
    switch (this) {
      case UNSIGNED_INTEGER:
      case UNSIGNED_DECIMAL:
      case YEAR:
        dropZeroFill(batch, column);
        break;
      case DATE:
      case DATETIME:
      case TIMESTAMP:
        dropZeroDates(batch, column, changed);
        break;
      default:
        break;
    }
  }

  private static void dropZeroFill(ColumnBatch batch, int column) {
    byte[] data = batch.bytes().array();
    for (int row = 0; row < batch.rows(); row++) {
      int start = batch.start(row, column);
      int length = batch.length(row, column);
      while (length > 1 && data[start] == '0' && data[start + 1] != '.') {
        batch.setSlice(row, column, ++start, --length);
      }
    }
  }

  /** No other system has a month or a day 0. */
  private static void dropZeroDates(ColumnBatch batch, int column, Consumer<String> changed) {
    byte[] data = batch.bytes().array();
    for (int row = 0; row < batch.rows(); row++) {
      int at = batch.start(row, column);
      if (!batch.isNull(row, column)
          && ((data[at + 5] | data[at + 6]) == '0' || (data[at + 8] | data[at + 9]) == '0')) {
        batch.setNull(row, column);
        changed.accept("with a zero month or day that became NULL");
      }
    }
  }

  @Override
  public void refuseSilentChanges(ColumnBatch batch, int index, Column column) {
    if (!isStoredFromNumber() && !(this == TIMESTAMP && column.required())) {
      return;
    }
    for (int row = 0; row < batch.rows(); row++) {
      String problem = null;
      if (batch.isNull(row, index)) {
        problem = this == TIMESTAMP ? "is not allowed there" : null;
      } else if (this == YEAR && SHORT_YEAR.matcher(batch.string(row, index)).matches()) {
        problem = "is not a year of four digits";
      } else if (batch.bytes().array()[batch.start(row, index)] == '-') {
        problem = "is negative";
      }
      if (problem != null) {
        throw new BadValueException(row, index, problem, Remedy.CORRECT_INPUT);
      }
    }
  }

  @Override
  public void bind(PreparedStatement statement, int index, byte[] value) throws SQLException {
    switch (type) {
      case BINARY:
        statement.setBytes(index, value);
        break;
      case BOOLEAN:
      case INTEGER:
      case DECIMAL:
        // A string would be compared as a double.
        statement.setBigDecimal(index, new BigDecimal(new String(value, UTF_8)));
        break;
      default:
        statement.setString(index, new String(value, UTF_8));
    }
  }

  @Override
  public boolean isOrdered() {
    return this != JSON && this != GEOMETRY;
  }
}
