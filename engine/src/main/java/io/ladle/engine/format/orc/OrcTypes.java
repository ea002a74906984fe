package io.ladle.engine.format.orc;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.Excerpt;
import java.util.ArrayList;
import java.util.List;
import org.apache.orc.TypeDescription;

/** Maps columns to ORC's types and back. */
final class OrcTypes {
  /**
   * Marks a timestamp that is an instant in UTC. ORC's own type for instants is unknown to Hive 3.1
   * and to Spark, whereas every reader passes over an attribute.
   */
  private static final String INSTANT_MARK = "ladle.instant";

  private OrcTypes() {}

  static TypeDescription schemaOf(List<Column> columns) {
    TypeDescription schema = TypeDescription.createStruct();
    for (Column column : columns) {
      String name = column.name();
      if (name.isEmpty() || name.startsWith("`") || name.endsWith("`")) {
        throw LadleException.usage(
            "ORC's readers cannot take the column name " + Excerpt.of(name) + ".",
            Remedy.LEAVE_OUT_OR_RENAME);
      }
      schema.addField(name, typeOf(column));
    }
    return schema;
  }

  private static TypeDescription typeOf(Column column) {
    switch (column.type()) {
      case BOOLEAN:
        return TypeDescription.createBoolean();
      case INTEGER:
        return integerOf(column.precision());
      case DECIMAL:
        // Each setter checks against the other's present value, and the scale starts at 10.
        return TypeDescription.createDecimal()
            .withScale(column.scale())
            .withPrecision(column.precision());
      case FLOAT:
        return TypeDescription.createFloat();
      case DOUBLE:
        return TypeDescription.createDouble();
      case TEXT:
        return TypeDescription.createString();
      case BINARY:
        return TypeDescription.createBinary();
      case DATE:
        return TypeDescription.createDate();
      case TIMESTAMP:
        return TypeDescription.createTimestamp();
      case INSTANT:
        return TypeDescription.createTimestamp().setAttribute(INSTANT_MARK, "true");
      default:
        throw new IllegalArgumentException("ORC has no type for " + column);
    }
  }

  private static TypeDescription integerOf(int bits) {
    switch (bits) {
      case Byte.SIZE:
        return TypeDescription.createByte();
      case Short.SIZE:
        return TypeDescription.createShort();
      case Integer.SIZE:
        return TypeDescription.createInt();
      default:
        return TypeDescription.createLong();
    }
  }

  static List<Column> columnsOf(TypeDescription schema, List<String> names) {
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < schema.getChildren().size(); i++) {
      columns.add(columnOf(names.get(i), schema.getChildren().get(i)));
    }
    return columns;
  }

  private static Column columnOf(String name, TypeDescription type) {
    switch (type.getCategory()) {
      case BOOLEAN:
        return Column.of(name, DataType.BOOLEAN);
      case BYTE:
        return Column.of(name, DataType.INTEGER, Byte.SIZE, 0);
      case SHORT:
        return Column.of(name, DataType.INTEGER, Short.SIZE, 0);
      case INT:
        return Column.of(name, DataType.INTEGER, Integer.SIZE, 0);
      case LONG:
        return Column.of(name, holdsMicroseconds(type) ? DataType.TIMESTAMP : DataType.INTEGER);
      case DECIMAL:
        return Column.of(name, DataType.DECIMAL, type.getPrecision(), type.getScale());
      case FLOAT:
        return Column.of(name, DataType.FLOAT);
      case DOUBLE:
        return Column.of(name, DataType.DOUBLE);
      case BINARY:
        return Column.of(name, DataType.BINARY);
      case DATE:
        return Column.of(name, DataType.DATE);
      case TIMESTAMP:
        boolean marked = type.getAttributeValue(INSTANT_MARK) != null;
        return Column.of(name, marked ? DataType.INSTANT : DataType.TIMESTAMP);
      case TIMESTAMP_INSTANT:
        return Column.of(name, DataType.INSTANT);
      default:
        return Column.of(name, DataType.TEXT);
    }
  }

  /** Whether a bigint is Spark's timestamp without a zone, in microseconds since 1970. */
  static boolean holdsMicroseconds(TypeDescription type) {
    return "timestamp_ntz".equals(type.getAttributeValue("spark.sql.catalyst.type"));
  }
}
