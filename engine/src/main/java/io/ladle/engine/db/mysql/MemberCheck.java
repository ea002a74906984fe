package io.ladle.engine.db.mysql;

import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Destination;
import io.ladle.engine.db.RowWriter;
import java.sql.Connection;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Refuses a number for an ENUM or a SET, which MySQL would take for a position or a bit mask. */
final class MemberCheck implements RowWriter {
  private static final Pattern NUMBER = Pattern.compile("\\s*[-+]?\\d+\\s*");

  private final RowWriter writer;
  private final List<String> names;

  /** The declaration, such as {@code enum('a','b')}, of each batch column that has members. */
  private final Map<Integer, String> declarations;

  private MemberCheck(RowWriter writer, List<String> names, Map<Integer, String> declarations) {
    this.writer = writer;
    this.names = names;
    this.declarations = declarations;
  }

  static RowWriter around(RowWriter writer, Connection connection, Destination destination)
      throws SQLException {
    List<String> names = Column.names(DbColumn.columns(destination.columns()));
    Map<Integer, String> declarations = MySqlSpellings.declarations(connection, destination);
    declarations.values().removeIf(type -> !hasMembers(type));
    return declarations.isEmpty() ? writer : new MemberCheck(writer, names, declarations);
  }

  static boolean hasMembers(String declaration) {
    return declaration.startsWith("enum(") || declaration.startsWith("set(");
  }

  @Override
  public void write(ColumnBatch batch, int from, int to) throws SQLException {
    for (Map.Entry<Integer, String> declared : declarations.entrySet()) {
      int column = declared.getKey();
      for (int row = from; row < to; row++) {
        if (batch.length(row, column) > 0
            && batch.bytes().array()[batch.start(row, column)] <= '9') {
          String value = batch.string(row, column);
          if (NUMBER.matcher(value).matches() && !declared.getValue().contains("'" + value + "'")) {
            throw new SQLDataException(
                "No such member for column '" + names.get(column) + "'", "22000");
          }
        }
      }
    }
    writer.write(batch, from, to);
  }

  @Override
  public List<String> notes() {
    return writer.notes();
  }

  @Override
  public void close() throws SQLException {
    writer.close();
  }
}
