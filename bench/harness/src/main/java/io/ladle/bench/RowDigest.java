package io.ladle.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** The count and the content of some rows, whatever their order. */
record RowDigest(long rows, long content) {
  static final RowDigest EMPTY = new RowDigest(0, 0);

  static RowDigest ofRow(List<String> fields) {
    String row = String.join("\0", fields);
    return new RowDigest(1, Hashing.farmHashFingerprint64().hashString(row, UTF_8).asLong());
  }

  static RowDigest ofTable(Connection connection, Table table, int fetchSize) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setFetchSize(fetchSize);
      try (ResultSet result = statement.executeQuery("SELECT * FROM " + table.name())) {
        RowDigest digest = EMPTY;
        while (result.next()) {
          List<String> fields = new ArrayList<>();
          for (int i = 1; i <= table.columns().size(); i++) {
            fields.add(new String(result.getBytes(i), UTF_8));
          }
          digest = digest.plus(ofRow(fields));
        }
        return digest;
      }
    }
  }

  /** A sum, since under exclusive or a row that comes twice would cancel itself. */
  RowDigest plus(RowDigest other) {
    return new RowDigest(rows + other.rows, content + other.content);
  }

  void requireSameAs(RowDigest source, String who) {
    if (!equals(source)) {
      throw new BenchmarkFailure(who + " delivered " + this + ", but the source has " + source);
    }
  }

  @Override
  public String toString() {
    return "%d rows with digest %016x".formatted(rows, content);
  }
}
