package io.ladle.engine.db;

import com.google.auto.value.AutoValue;
import io.ladle.engine.batch.Column;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** A column as a database has it. */
@AutoValue
public abstract class DbColumn {
  static DbColumn of(Column column, TypeMapping mapping, String quotedName, int jdbcType) {
    return new AutoValue_DbColumn(column, mapping, quotedName, jdbcType);
  }

  public static List<Column> columns(List<DbColumn> columns) {
    return columns.stream().map(DbColumn::column).collect(Collectors.toList());
  }

  /** Returns the names of the chosen columns, as a list in SQL. */
  public static String quotedNames(List<DbColumn> columns, int[] chosen) {
    return Arrays.stream(chosen)
        .mapToObj(i -> columns.get(i).quotedName())
        .collect(Collectors.joining(", "));
  }

  public abstract Column column();

  public abstract TypeMapping mapping();

  public abstract String quotedName();

  /** The driver's code for the type, from {@link java.sql.Types}. */
  public abstract int jdbcType();

  public final String name() {
    return column().name();
  }

  /** Returns the expression that selects the column exactly. */
  public final String selection() {
    return mapping().select(quotedName());
  }
}
