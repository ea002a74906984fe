package io.ladle.engine.batch;

import com.google.auto.value.AutoValue;
import java.util.List;
import java.util.stream.Collectors;

/** One column of a transfer. */
@AutoValue
public abstract class Column {
  /** The {@link #scale} of a column that keeps any number of digits after the point. */
  public static final int ANY_SCALE = Integer.MAX_VALUE;

  public static Column of(String name, DataType type, int scale, boolean required) {
    return new AutoValue_Column(name, type, scale, required);
  }

  public static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).collect(Collectors.toList());
  }

  public abstract String name();

  public abstract DataType type();

  /** The digits that it keeps after the point, of a number or of seconds. */
  public abstract int scale();

  /** Whether the database neither takes NULL here nor makes up a value for it. */
  public abstract boolean required();
}
