package io.ladle.engine.value;

import io.ladle.engine.LadleException;
import io.ladle.engine.Names;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.plan.TypeRules;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Chooses the name and type that each of a database's columns has in a file. */
public final class FileColumns {
  private FileColumns() {}

  /** For a format with no types. */
  public static List<Column> inText(List<Column> columns, TypeRules rules) {
    List<String> names = Column.names(columns);
    List<Column> chosen = new ArrayList<>();
    for (Column column : columns) {
      boolean flag = column.jdbcType() == Types.BOOLEAN || column.jdbcType() == Types.BIT;
      chosen.add(
          rules.flagsAsBooleans() && flag && column.type().isExactNumber()
              ? column.as(DataType.BOOLEAN)
              : column);
    }
    rules
        .overrides()
        .forEach(
            (name, type) -> {
              int index = Names.indexOf(name, names);
              if (index < 0) {
                throw LadleException.usage(
                    "A type is given for "
                        + name
                        + ", which is not a column."
                        + Names.suggestion(name, names));
              }
              chosen.set(index, overridden(columns.get(index), type));
            });
    return chosen;
  }

  /** For a typed format. What it has no exact type for becomes text. */
  public static List<Column> inTypedFile(
      List<Column> columns, TypeRules rules, boolean instantsInUtc, Predicate<Column> holds) {
    List<Column> chosen = new ArrayList<>();
    for (Column column : inText(columns, rules)) {
      Column stored = rules.plainTypes() ? plain(column) : column;
      if (stored.type() == DataType.INSTANT && !instantsInUtc) {
        stored = stored.as(DataType.TIMESTAMP, 0, stored.scale());
      }
      boolean text =
          !holds.test(stored) || (stored.type() == DataType.DECIMAL && rules.decimalsAsText());
      String name = stored.name();
      if (Column.names(chosen).contains(name)) {
        throw LadleException.usage(
            "Two columns would both be named " + name + " in the files.",
            Remedy.LEAVE_OUT_OR_RENAME);
      }
      chosen.add(text ? stored.as(DataType.TEXT) : stored);
    }
    return chosen;
  }

  private static Column plain(Column column) {
    Column named = column.named(Names.javaIdentifier(column.name()));
    if (column.type().isTemporal()
        || (column.type().isExactNumber() && column.jdbcType() == Types.BIGINT)) {
      return named.as(DataType.INTEGER);
    }
    return column.type() == DataType.INTEGER
        ? named.as(DataType.INTEGER, Math.max(Integer.SIZE, column.precision()), 0)
        : named;
  }

  private static Column overridden(Column column, TypeRules.NewType type) {
    // So that a later rule does not take the column for what it was.
    Column plain = column.inDatabase(Types.OTHER, column.required());
    switch (type) {
      case INT:
        return plain.as(DataType.INTEGER, Integer.SIZE, 0);
      case LONG:
        return plain.as(DataType.INTEGER);
      case DECIMAL:
        if (column.type() == DataType.INTEGER) {
          return plain.as(DataType.DECIMAL, 19, 0);
        }
        break;
      case TIMESTAMP:
        return column.type().hasTimeOfDay() && column.type() != DataType.TIME
            ? plain
            : plain.as(DataType.TIMESTAMP, 0, 6);
      default:
        break;
    }
    DataType wanted = DataType.valueOf(type.name());
    return wanted == column.type() ? plain : plain.as(wanted);
  }
}
