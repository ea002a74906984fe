package io.ladle.engine.db.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.db.TypeMapping;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Consumer;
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

  private final DataType type;

  MySqlType(DataType type) {
    this.type = type;
  }

  static Optional<TypeMapping> of(String driverName, int precision, boolean fixedScale) {
    boolean unsigned = driverName.contains("UNSIGNED");
    String name = StringUtils.substringBefore(driverName, " ");
    switch (name.replaceFirst("^(TINY|SMALL|MEDIUM|BIG|LONG|VAR)", "")) {
      case "INT":
      case "INTEGER":
        return Optional.of(unsigned ? UNSIGNED_INTEGER : INTEGER);
      case "DECIMAL":
        return Optional.of(unsigned ? UNSIGNED_DECIMAL : DECIMAL);
      case "BIT":
        return Optional.of(precision == 1 ? BIT : BITS);
      case "FLOAT":
        return Optional.of(fixedScale ? FIXED_SCALE_FLOAT : FLOAT);
      case "CHAR":
      case "TEXT":
      case "ENUM":
      case "SET":
      case "NULL":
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
        // Otherwise it comes as bits or as digits, depending on the query's plan.
        return "CAST(" + quotedName + " AS UNSIGNED)";
      default:
        return quotedName;
    }
  }

  /** Whether text must become a number before it is stored: BIT would take its characters. */
  boolean isStoredFromNumber() {
    return this == BIT || this == BITS || this == YEAR;
  }

  @Override
  public byte @Nullable [] read(ResultSet result, int index) throws SQLException {
    return result.getBytes(index);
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
  public Splitting splitting() {
    switch (this) {
      case YEAR:
        // A cut at 50 would mean 2050.
        return Splitting.BY_VALUES;
      case JSON:
      case GEOMETRY:
        return Splitting.NEVER;
      default:
        return TypeMapping.super.splitting();
    }
  }
}
