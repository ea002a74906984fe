package io.ladle.engine.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.Background;
import io.ladle.engine.Cancellation;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.RowSource;
import java.math.BigDecimal;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table's rows as Hive itself reads them. */
final class QueriedRows implements RowSource {
  private static final int FETCH_ROWS = 10_000;

  private final HiveTable table;
  private final Partition chosen;
  private final List<Column> schema;
  private final HiveClient hive;
  private final Cancellation cancellation;

  QueriedRows(
      HiveTable table,
      Partition chosen,
      List<HiveColumn> exported,
      HiveClient hive,
      Cancellation cancellation) {
    this.table = table;
    this.chosen = chosen;
    this.hive = hive;
    this.cancellation = cancellation;
    // An array, a map or a struct arrives as JSON.
    schema =
        exported.stream()
            .map(column -> column.column(9).orElse(Column.of(column.name(), DataType.TEXT)))
            .collect(Collectors.toList());
  }

  @Override
  public List<Column> schema() {
    return schema;
  }

  @Override
  public boolean isTyped() {
    return true;
  }

  @Override
  public String unit() {
    return "row";
  }

  @Override
  public BatchReader newReader(List<Column> wanted) {
    StringJoiner sql =
        new StringJoiner(", ", "SELECT ", " FROM " + table.quotedName() + chosen.filter());
    for (Column column : wanted) {
      DataType type = schema.get(Column.names(schema).indexOf(column.name())).type();
      // The driver would pass these through this JVM's zone and calendar.
      String value =
          String.format(
              type.isTemporal() ? "CAST(%s AS STRING)" : "%s", HiveSql.name(column.name()));

      boolean isKey =
          type == DataType.TEXT && HiveColumn.names(table.keys()).contains(column.name());
      sql.add(isKey ? Partition.nullable(value) : value);
    }
    try {
      Statement statement = hive.connection().createStatement();
      cancellation.onCancel(
          () ->
              new Background<>(
                  () -> {
                    statement.cancel();
                    return true;
                  }));
      statement.setFetchSize(FETCH_ROWS);
      return new Reader(statement, statement.executeQuery(sql.toString()));
    } catch (SQLException e) {
      throw HiveClient.failure("read " + table, e);
    }
  }

  private final class Reader implements BatchReader {
    private final Statement statement;
    private final ResultSet result;
    private long rows;

    Reader(Statement statement, ResultSet result) {
      this.statement = statement;
      this.result = result;
    }

    @Override
    public boolean read(ColumnBatch batch) {
      batch.clear();
      try {
        while (batch.bytes().size() + batch.rows() < FileFormat.EXPORT_BATCH_BYTES
            && result.next()) {
          int row = batch.addRow(++rows);
          for (int column = 0; column < batch.columns(); column++) {
            batch.set(row, column, cell(result.getObject(column + 1)));
          }
        }
        return batch.rows() > 0;
      } catch (SQLException e) {
        throw HiveClient.failure("read " + table, e);
      }
    }

    private byte @Nullable [] cell(@Nullable Object value) {
      if (value == null || value instanceof byte[]) {
        return (byte[]) value;
      }
      String text =
          value instanceof BigDecimal
              ? ((BigDecimal) value).toPlainString()
              : value instanceof Boolean ? ((Boolean) value ? "1" : "0") : value.toString();
      return text.getBytes(UTF_8);
    }

    @Override
    public void close() {
      try {
        statement.close();
      } catch (SQLException e) {
        // It ends with the session.
      }
    }
  }

  @Override
  public String toString() {
    return "the Hive table " + table;
  }
}
