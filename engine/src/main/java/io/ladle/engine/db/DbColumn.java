package io.ladle.engine.db;

import com.google.auto.value.AutoValue;
import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.Column;
import io.ladle.engine.plan.TypeRules;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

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
    return new AutoValue_DbColumn(
        column.inDatabase(declared.jdbcType(), required), mapping, quotedName);
  }

  public static List<Column> columns(List<DbColumn> columns) {
    return columns.stream().map(DbColumn::column).collect(Collectors.toList());
  }

  public abstract Column column();

  public abstract TypeMapping mapping();

  public abstract String quotedName();

  public final String name() {
    return column().name();
  }

  /** Returns the expression that selects the column exactly. */
  public final String selection() {
    return mapping().select(quotedName());
  }
}
