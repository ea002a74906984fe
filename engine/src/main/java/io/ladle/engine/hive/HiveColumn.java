package io.ladle.engine.hive;

import com.google.auto.value.AutoValue;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.math.NumberUtils;

/** A column as Hive declares it. */
@AutoValue
abstract class HiveColumn {
  private static final Pattern TYPE = Pattern.compile("([a-z]+)(?:\\((\\d+)(?:,(\\d+))?\\))?");
  private static final List<String> INTEGERS =
      Arrays.asList("tinyint", "smallint", "int", "bigint");

  static HiveColumn of(String name, String type) {
    return new AutoValue_HiveColumn(name, type);
  }

  static List<String> names(List<HiveColumn> columns) {
    return columns.stream().map(HiveColumn::name).collect(Collectors.toList());
  }

  /** Returns Hive's type for a column that a typed format holds. Any other is a string. */
  static String typeOf(Column column) {
    switch (column.type()) {
      case INTEGER:
        return INTEGERS.get(Integer.numberOfTrailingZeros(column.precision() / Byte.SIZE));
      case DECIMAL:
        return "decimal(" + column.precision() + "," + column.scale() + ")";
      case INSTANT:
        return "timestamp";
      case TEXT:
      case TIME:
        return "string";
      default:
        return column.type().name().toLowerCase(Locale.ROOT);
    }
  }

  abstract String name();

  abstract String type();

  final String definition() {
    return HiveSql.name(name()) + " " + type();
  }

  /** Returns nothing for a type that Ladle cannot write, such as an array. */
  final Optional<Column> column(int timestampDigits) {
    Matcher type = TYPE.matcher(type());
    if (!type.matches()) {
      return Optional.empty();
    }
    String base = type.group(1);
    int size = NumberUtils.toInt(type.group(2));
    switch (base) {
      case "string":
      case "varchar":
      case "char":
        return Optional.of(Column.of(name(), DataType.TEXT, size, 0));
      case "decimal":
        return Optional.of(
            Column.of(name(), DataType.DECIMAL, size, NumberUtils.toInt(type.group(3))));
      case "timestamp":
        return Optional.of(Column.of(name(), DataType.TIMESTAMP, 0, timestampDigits));
      case "boolean":
      case "float":
      case "double":
      case "binary":
      case "date":
        return Optional.of(Column.of(name(), DataType.valueOf(base.toUpperCase(Locale.ROOT))));
      default:
        return INTEGERS.contains(base)
            ? Optional.of(
                Column.of(name(), DataType.INTEGER, Byte.SIZE << INTEGERS.indexOf(base), 0))
            : Optional.empty();
    }
  }

  final boolean isText() {
    return type().matches("string|(var)?char.*");
  }

  final boolean isBinary() {
    return type().equals("binary");
  }

  /** Whether a partition key of this type has one spelling for each value, which Ladle shares. */
  final boolean isPlainKey() {
    return type().matches("string|varchar.*|date") || INTEGERS.contains(type());
  }
}
