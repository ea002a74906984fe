package io.ladle.engine.transfer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.BadValueException;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.Excerpt;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Query;
import io.ladle.engine.plan.Increment;
import io.ladle.engine.plan.OnLoss;
import io.ladle.engine.plan.TypeRules;
import io.ladle.engine.value.Conversion;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** The column by which an incremental load tells new rows, and conditions on it. */
final class CheckColumn {
  final DbColumn column;

  /** Whether no two rows, now or later, have one value. */
  final boolean isUnique;

  CheckColumn(Increment increment, Selection selection, Connection connection) throws SQLException {
    column = selection.column(connection, increment.checkColumn());
    DataType type = type();
    if (!type.isExactNumber()
        && type != DataType.DOUBLE
        && (!type.isTemporal() || type == DataType.TIME)) {
      throw LadleException.usage(
          "The check column " + column.name() + " is neither a number nor a date or timestamp.",
          Remedy.CHOOSE_CHECK_COLUMN);
    }
    isUnique =
        increment.mode() == Increment.Mode.APPEND
            && selection.primaryKey().equals(Collections.singletonList(column.name()));
  }

  DataType type() {
    return column.column().type();
  }

  /** Returns a value as the user typed it in the column's spelling, or nothing for the start. */
  Optional<String> spelled(String typed) {
    String text = StringUtils.strip(typed, " '\"");
    // Scripts start any column at 0.
    if (type().isTemporal() && text.matches("0|0000-00-00.*")) {
      return Optional.empty();
    }
    ColumnBatch cell = new ColumnBatch(1);
    // Sqoop ends even a date's window at a time of day, and that day is not over.
    cell.set(
        cell.addRow(1),
        0,
        (type() == DataType.DATE ? text.replaceFirst("[ T]\\d\\d:.*", "") : text).getBytes(UTF_8));
    List<Column> wide = Collections.singletonList(Column.of(column.name(), type()));
    try {
      Conversion.toTable(
              Collections.emptyList(),
              wide,
              TypeRules.builder().build(),
              new Losses(OnLoss.FAIL, wide, new Progress(line -> {})))
          .apply(cell);
    } catch (BadValueException e) {
      throw LadleException.usage(
          String.format(
              "The last value does not suit the column %s: %s %s.",
              column.name(), Excerpt.of(typed), e.getMessage()));
    }
    return Optional.of(plain(cell.string(0, 0)));
  }

  /** One spelling for each value, so that equal ones compare so. */
  private String plain(String value) {
    if (value.matches("(?i)-?(infinity|nan)")) {
      throw LadleException.data(
          "No later row can pass the value "
              + value
              + " in the check column "
              + column.name()
              + ".",
          Remedy.CHOOSE_CHECK_COLUMN);
    }
    return !type().isTemporal()
        ? new BigDecimal(value).stripTrailingZeros().toPlainString()
        : value.contains(".") ? value.replaceFirst("\\.?0*$", "") : value;
  }

  /** {@code operator} is such as {@code <=}. */
  Query is(String operator, String value) {
    return new Query(
        column.quotedName() + " " + operator + " " + Query.VALUE,
        column.mapping(),
        Collections.singletonList(value.getBytes(UTF_8)));
  }

  Query is(String predicate) {
    return new Query(column.quotedName() + " " + predicate);
  }

  /** With no value, that is every row that has one. */
  Query beyond(String operator, Optional<String> value) {
    return value.map(text -> is(operator, text)).orElseGet(() -> is("IS NOT NULL"));
  }

  Optional<String> greatest(Connection connection, Selection rows) throws SQLException {
    return rows.select(column.mapping().select("MAX(" + column.quotedName() + ")"))
        .value(connection, column)
        .map(value -> plain(new String(value, UTF_8)));
  }
}
