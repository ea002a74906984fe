package io.ladle.engine.db;

import com.google.auto.value.AutoValue;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;

/** A column's or a parameter's type, as the driver describes it. */
@AutoValue
public abstract class DeclaredType {
  public static DeclaredType of(int jdbcType, String name, int precision, int scale) {
    return new AutoValue_DeclaredType(jdbcType, name, precision, scale);
  }

  static DeclaredType of(ResultSetMetaData columns, int index) throws SQLException {
    int jdbcType = columns.getColumnType(index);
    return of(
        // As in Sqoop, an unsigned INTEGER counts as the type that has room for it.
        jdbcType == Types.INTEGER && !columns.isSigned(index) ? Types.BIGINT : jdbcType,
        columns.getColumnTypeName(index),
        columns.getPrecision(index),
        columns.getScale(index));
  }

  /** From {@link Types}. */
  public abstract int jdbcType();

  public abstract String name();

  public abstract int precision();

  public abstract int scale();
}
