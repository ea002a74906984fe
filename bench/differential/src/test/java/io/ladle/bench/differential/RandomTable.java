package io.ladle.bench.differential;

import io.ladle.bench.differential.RandomValues.Type;
import io.ladle.testkit.TestDatabase;
import java.sql.SQLException;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A table with a column of every type in random order, and a twin to export into. */
final class RandomTable {
  private static final int ROWS = 300;

  /** The rows that have no line end or NUL in a value. Sqoop's text export misreads both. */
  static final String SINGLE_LINES = "id <= " + ROWS / 2;

  private static final List<String> ODD_NAMES = List.of("1st", "class", "a-b", "c d", "Order");

  final String name;
  final String twin;
  private final TestDatabase db;
  private final Map<String, Type> types = new LinkedHashMap<>();

  /** A text that is not {@code allowed} becomes NULL. */
  RandomTable(
      TestDatabase db, String name, Random random, int secondDigits, Predicate<String> allowed)
      throws SQLException {
    this.db = db;
    this.name = name;
    twin = name + "_twin";
    List<Type> shuffled = new RandomValues(random).types(secondDigits);
    Collections.shuffle(shuffled, random);
    for (Type type : shuffled) {
      int number = types.size();
      // Under a name that it has to change, Sqoop takes a YEAR for a date.
      boolean odd = number < ODD_NAMES.size() && !type.sql().equals("YEAR");
      types.put(odd ? ODD_NAMES.get(number) : "c" + number, type);
    }
    String columns =
        types.entrySet().stream()
            .map(column -> ", `%s` %s NULL".formatted(column.getKey(), column.getValue().sql()))
            .collect(Collectors.joining());
    db.execute("CREATE TABLE %s (id INT PRIMARY KEY%s)".formatted(name, columns));
    db.execute("CREATE TABLE %s LIKE %s".formatted(twin, name));
    fill(random, allowed);
  }

  private void fill(Random random, Predicate<String> allowed) throws SQLException {
    List<Object> cells = new ArrayList<>();
    for (int id = 1; id <= ROWS; id++) {
      cells.add(id);
      for (Type type : types.values()) {
        Object value = type.values().get();
        boolean unfit =
            value instanceof String text
                && (!allowed.test(text) || (id <= ROWS / 2 && text.matches("(?s).*[\r\n\0].*")));
        // As a string, so that the driver takes no date through its own calendar.
        Object bound = value instanceof Temporal ? value.toString().replace('T', ' ') : value;
        cells.add(unfit || random.nextInt(10) == 0 ? null : bound);
      }
    }
    String row = "(?" + ", ?".repeat(types.size()) + ")";
    db.update(
        "INSERT INTO %s VALUES %s"
            .formatted(name, String.join(", ", Collections.nCopies(ROWS, row))),
        cells.toArray());
  }

  List<String> columns() {
    return Tools.words(List.of("id"), List.copyOf(types.keySet()));
  }

  /** Sqoop's export takes no BLOB from text or Avro. */
  List<String> columnsButBlob() {
    return columns().stream().filter(column -> !column.equals(columnOf("BLOB"))).toList();
  }

  /** Sqoop's Avro export fails on a name that its import has changed. */
  List<String> plainlyNamedColumnsButBlob() {
    return columnsButBlob().stream().filter(column -> !ODD_NAMES.contains(column)).toList();
  }

  String columnOf(String type) {
    return types.keySet().stream()
        .filter(column -> types.get(column).sql().equals(type))
        .findFirst()
        .orElseThrow();
  }

  List<String> rows(List<String> columns, String condition) throws SQLException {
    return rowsOf(name, columns, condition);
  }

  /** Returns the twin's rows, and empties it. */
  List<String> takeExported(List<String> columns) throws SQLException {
    List<String> rows = rowsOf(twin, columns, "TRUE");
    db.execute("DELETE FROM " + twin);
    return rows;
  }

  private List<String> rowsOf(String table, List<String> columns, String condition)
      throws SQLException {
    String exact =
        columns.stream()
            .map(column -> "HEX(CAST(`" + column + "` AS BINARY))")
            .collect(Collectors.joining(", "));
    return db.rows("SELECT %s FROM %s WHERE %s ORDER BY id".formatted(exact, table, condition));
  }
}
