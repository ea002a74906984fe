package io.ladle.engine.transfer;

import io.ladle.engine.LadleException;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.Excerpt;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Destination;
import io.ladle.engine.db.Dialect;
import io.ladle.engine.db.Spellings;
import io.ladle.engine.db.StoredRows;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.engine.value.ColumnDigests;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Compares what an export sent with what its table holds, before each commit. With no key, the
 * table's digests must grow by those of the records. With one, each slice is read back at once, so
 * that no key has to be remembered.
 */
final class ExportValidation {
  private final ExportPlan plan;
  private final Connection connection;
  private final List<Column> columns;
  private final StoredRows table;
  private final Spellings spellings;
  private final int[] key;
  private final BitSet numbered;

  /** The columns that must be equal. A key that matched is equal, however it is spelled. */
  private final BitSet compared = new BitSet();

  private final ColumnBatch records;
  private final ColumnBatch rows;
  private final ColumnDigests sent;
  private final ColumnDigests stored;
  private final Set<String> notes = new LinkedHashSet<>();
  private boolean hasBaseline;

  ExportValidation(
      ExportPlan plan,
      Dialect dialect,
      Connection connection,
      Destination destination,
      int[] updateKey)
      throws SQLException {
    this.plan = plan;
    this.connection = connection;
    columns = DbColumn.columns(destination.columns());
    table = new StoredRows(dialect, connection, destination);
    spellings = dialect.spellingsOf(connection, destination);
    numbered = table.numberedColumns();
    // Reading the whole table around each of many commits would take too long.
    key =
        updateKey.length == 0 && plan.commitInterval().isPresent()
            ? destination.primaryKey(connection)
            : updateKey;
    Arrays.stream(ArrayUtils.removeElements(destination.written(), key)).forEach(compared::set);
    records = new ColumnBatch(columns.size());
    rows = new ColumnBatch(columns.size() + (key.length == 0 ? 0 : 1));
    sent = new ColumnDigests(columns);
    stored = new ColumnDigests(columns);
    if (key.length == 0
        && connection
            .getMetaData()
            .supportsTransactionIsolationLevel(Connection.TRANSACTION_REPEATABLE_READ)) {
      // So that other sessions' rows are in both digests, or in neither.
      connection.rollback();
      connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    }
  }

  /** Returns the most records that may be written before {@link #afterWrite}. */
  long longestSlice() {
    return key.length == 0 ? Long.MAX_VALUE : StoredRows.recordsAQuery(key);
  }

  void beforeWrite() throws IOException, SQLException {
    if (key.length == 0 && !hasBaseline) {
      stored.subtract(digestTable());
      hasBaseline = true;
    }
  }

  void afterWrite(ColumnBatch batch, int from, int to) throws IOException, SQLException {
    records.clear();
    BitSet keyed = new BitSet();
    for (int row = from; row < to; row++) {
      records.copyRow(batch, row);
      keyed.set(row);
      for (int column : key) {
        if (batch.isNull(row, column)) {
          keyed.clear(row);
          notes.add("Records with NULL in their key could not be validated.");
        }
      }
      passOverMadeUpNumbers(batch, row);
    }

    spellings.respellSent(connection, records);
    if (key.length == 0) {
      sent.add(records);
    } else {
      readBack(batch, from, keyed);
    }
  }

  private void passOverMadeUpNumbers(ColumnBatch batch, int row) {
    for (int column = numbered.nextSetBit(0);
        column >= 0;
        column = numbered.nextSetBit(column + 1)) {
      if (batch.isNull(row, column) && compared.get(column)) {
        compared.clear(column);
        notes.add(
            "Column "
                + columns.get(column).name()
                + " was not validated: the database numbers its NULLs.");
      }
    }
  }

  /** {@code unseen} names rows of the batch; that at {@code from} is the first of the records. */
  private void readBack(ColumnBatch batch, int from, BitSet unseen)
      throws IOException, SQLException {
    // A record that a later one replaced shows only once that one is left out.
    boolean needsRows = plan.updateKey().isEmpty() || plan.insertsUnmatched();
    boolean found = true;
    for (int round = 0; found && !unseen.isEmpty() && (round == 0 || needsRows); round++) {
      found = false;
      try (BatchReader reader = table.withKeys(key, batch, unseen)) {
        while (reader.read(rows)) {
          found = true;
          spellings.respellStored(rows);
          for (int row = 0; row < rows.rows(); row++) {
            int record = Integer.parseInt(rows.string(row, columns.size()));
            unseen.clear(record);
            if (round == 0) {
              sent.add(records, record - from);
              stored.add(rows, row);
            }
          }
        }
      }
    }
    if (needsRows && !unseen.isEmpty()) {
      throw mismatch(
          "has no row for a record's key: "
              + Arrays.stream(key)
                  .mapToObj(
                      column ->
                          columns.get(column).name()
                              + " = "
                              + Excerpt.of(batch, unseen.nextSetBit(0), column))
                  .collect(Collectors.joining(", ")));
    }
  }

  private ColumnDigests digestTable() throws IOException, SQLException {
    ColumnDigests digests = new ColumnDigests(columns);
    try (BatchReader reader = table.all()) {
      while (reader.read(rows)) {
        spellings.respellStored(rows);
        digests.add(rows);
      }
    }
    return digests;
  }

  void beforeCommit() throws IOException, SQLException {
    if (hasBaseline) {
      stored.add(digestTable());
      hasBaseline = false;
    }
    if (stored.rows() != sent.rows()) {
      throw mismatch("has gained " + stored.rows() + " rows from " + sent.rows() + " records");
    }
    List<String> differing = new ArrayList<>(sent.differingFrom(stored));
    differing.removeIf(name -> !compared.get(Column.names(columns).indexOf(name)));
    if (!differing.isEmpty()) {
      throw mismatch(
          "holds other values than were sent in "
              + (differing.size() == 1 ? "column " : "columns ")
              + String.join(", ", differing));
    }
  }

  private LadleException mismatch(String problem) {
    return LadleException.data(
        "Validation failed: " + plan.destination() + " " + problem + ".", null);
  }

  List<String> notes() {
    List<String> all = new ArrayList<>(notes);
    all.add(
        0,
        "Validated "
            + stored.rows()
            + " rows of "
            + plan.destination()
            + " against the records that were sent.");
    return all;
  }
}
