package io.ladle.engine.db;

import com.google.auto.value.AutoValue;
import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.BadValueException;
import io.ladle.engine.batch.CellReading;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.plan.TypeRules;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A column as a database has it. */
@AutoValue
public abstract class DbColumn {
  static DbColumn of(
      Dialect dialect,
      String name,
      String quotedName,
      DeclaredType declared,
      boolean required,
      TypeRules rules) {
    Optional<TypeMapping> known = dialect.mappingOf(declared);
    boolean asText =
        rules.overrides().entrySet().stream()
            .anyMatch(
                rule ->
                    rule.getKey().equalsIgnoreCase(name)
                        && rule.getValue() == TypeRules.NewType.TEXT);
    if (!known.isPresent() && !asText) {
      throw LadleException.usage(
          String.format(
              "Column %s has the type %s, which Ladle does not know.", name, declared.name()),
          Remedy.MAP_UNKNOWN_TYPE);
    }
    TypeMapping mapping = known.orElse(dialect.asText());
    Column column = dialect.columnOf(name, declared, mapping.type());
    // The dialect may know better than the driver.
    int jdbcType = column.jdbcType() == Types.OTHER ? declared.jdbcType() : column.jdbcType();
    return new AutoValue_DbColumn(
        column.inDatabase(jdbcType, required),
        mapping,
        quotedName,
        dialect.lengthLimitOf(declared));
  }

  public static List<Column> columns(List<DbColumn> columns) {
    return columns.stream().map(DbColumn::column).collect(Collectors.toList());
  }

  /** Returns their names for an ORDER BY. */
  public static String names(List<DbColumn> columns) {
    return columns.stream().map(DbColumn::quotedName).collect(Collectors.joining(", "));
  }

  /** Returns what selects them exactly. */
  public static String selections(List<DbColumn> columns) {
    return columns.stream().map(DbColumn::selection).collect(Collectors.joining(", "));
  }

  /** Gives a batch that was just read from these columns the spellings of its types. */
  public static void normalize(List<DbColumn> columns, ColumnBatch batch, Progress progress) {
    for (int index = 0; index < columns.size(); index++) {
      DbColumn column = columns.get(index);
      column.mapping().normalize(batch, index, how -> progress.countChanged(column.name(), how));
    }
  }

  public abstract Column column();

  public abstract TypeMapping mapping();

  public abstract String quotedName();

  /** See {@link Dialect#lengthLimitOf}. */
  abstract int lengthLimit();

  /** Throws {@link BadValueException} for a value that the database would replace unannounced. */
  public final void refuseSilentChanges(ColumnBatch batch, int index) {
    mapping().refuseSilentChanges(batch, index, column());
    int limit = lengthLimit();
    for (int row = 0; limit > 0 && row < batch.rows(); row++) {
      if (batch.length(row, index) > limit && CellReading.characters(batch, row, index) > limit) {
        throw new BadValueException(
            row,
            index,
            "is longer than the column's " + limit + " characters",
            Remedy.CORRECT_INPUT);
      }
    }
  }

  public final String name() {
    return column().name();
  }

  /** Returns the expression that selects the column exactly. */
  public final String selection() {
    return mapping().select(quotedName());
  }

  /** Returns one value as a batch would have it. A zero date, which cannot be bound, is null. */
  public final byte @Nullable [] read(ResultSet result, int index) throws SQLException {
    return normalized(mapping().read(result, index));
  }

  public final byte @Nullable [] normalized(byte @Nullable [] value) {
    ColumnBatch cell = new ColumnBatch(1);
    cell.set(cell.addRow(1), 0, value);
    mapping().normalize(cell, 0, how -> {});
    return cell.isNull(0, 0) ? null : cell.copy(0, 0);
  }
}
