package io.ladle.engine.batch;

import com.google.auto.value.AutoValue;
import java.sql.Types;
import java.util.List;
import java.util.stream.Collectors;

/** One column of a transfer. */
@AutoValue
public abstract class Column {
  /** The {@link #scale} of a column that keeps any number of digits after the point. */
  public static final int ANY_SCALE = Integer.MAX_VALUE;

  /**
   * Returns a nullable column that keeps all that its type can: 64 bits, nanoseconds, any digits.
   */
  public static Column of(String name, DataType type) {
    boolean anyScale =
        type == DataType.DECIMAL || type == DataType.FLOAT || type == DataType.DOUBLE;
    return of(
        name,
        type,
        type == DataType.INTEGER ? Long.SIZE : 0,
        anyScale ? ANY_SCALE : type.hasTimeOfDay() ? 9 : 0);
  }

  public static Column of(String name, DataType type, int precision, int scale) {
    return new AutoValue_Column(name, type, precision, scale, false, Types.OTHER);
  }

  public static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).collect(Collectors.toList());
  }

  public abstract String name();

  public abstract DataType type();

  /**
   * For an integer, the bits of the smallest signed type that holds it: 8, 16, 32 or 64. For a
   * decimal, its digits, or 0 if they have no limit. Otherwise 0.
   */
  public abstract int precision();

  /** The digits that it keeps after the point, of a number or of seconds. */
  public abstract int scale();

  /** Whether the database neither takes NULL here nor makes up a value for it. */
  public abstract boolean required();

  /** The driver's code for the database's type, from {@link Types}. */
  public abstract int jdbcType();

  public final Column inDatabase(int jdbcType, boolean required) {
    return new AutoValue_Column(name(), type(), precision(), scale(), required, jdbcType);
  }

  public final Column named(String name) {
    return new AutoValue_Column(name, type(), precision(), scale(), required(), jdbcType());
  }

  public final Column as(DataType type) {
    return of(name(), type).inDatabase(jdbcType(), required());
  }

  public final Column as(DataType type, int precision, int scale) {
    return of(name(), type, precision, scale).inDatabase(jdbcType(), required());
  }
}
