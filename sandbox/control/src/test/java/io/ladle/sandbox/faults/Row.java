package io.ladle.sandbox.faults;

import java.util.Collection;

/** A row of the source, with the number of the transaction that last wrote it. */
record Row(int id, int version) {
  /** Reads a line of a file, or of {@code TestDatabase.rows}. */
  static Row parse(String line) {
    String[] fields = line.replace('|', ',').split(",", 3);
    return new Row(Integer.parseInt(fields[0]), Integer.parseInt(fields[1]));
  }

  static int newest(Collection<Row> rows) {
    return rows.stream().mapToInt(Row::version).max().orElse(0);
  }

  @Override
  public String toString() {
    return id + "," + version;
  }
}
