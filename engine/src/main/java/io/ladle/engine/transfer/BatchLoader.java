package io.ladle.engine.transfer;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.Excerpt;
import io.ladle.engine.db.RowWriter;
import io.ladle.engine.db.Session;
import io.ladle.engine.db.SqlErrors;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Writes batches, and when the database refuses one, finds the line that it refuses. */
final class BatchLoader {
  private static final String SAVEPOINT = "ladle_batch";

  private final Connection connection;
  private final String destination;
  private final RowWriter writer;
  private final List<Column> columns;
  private final boolean hasSavepoints;

  BatchLoader(
      Connection connection,
      String destination,
      RowWriter writer,
      List<Column> columns,
      boolean rollsBack)
      throws SQLException {
    this.connection = connection;
    this.destination = destination;
    this.writer = writer;
    this.columns = columns;
    hasSavepoints = rollsBack && connection.getMetaData().supportsSavepoints();
  }

  /** After a failure the caller must roll the transaction back. */
  void load(ExportInput.Part part, int from, int to) throws SQLException {
    if (hasSavepoints) {
      loadOrLocate(part.batch, from, to, part.file);
    } else {
      writer.write(part.batch, from, to);
    }
  }

  /** Halves a refused range down to one row, as most errors do not say which row they mean. */
  private void loadOrLocate(ColumnBatch batch, int from, int to, ExportFile file)
      throws SQLException {
    Savepoint before = connection.setSavepoint(SAVEPOINT);
    try {
      writer.write(batch, from, to);
      Session.release(connection, before);
    } catch (SQLException refusal) {
      if (!SqlErrors.isAboutData(refusal)) {
        throw refusal;
      }
      if (to - from == 1) {
        throw refused(batch, from, file, refusal);
      }
      try {
        connection.rollback(before);
      } catch (SQLException lost) {
        refusal.addSuppressed(lost);
        throw refusal;
      }
      int middle = (from + to) >>> 1;
      loadOrLocate(batch, from, middle, file);
      loadOrLocate(batch, middle, to, file);
      throw refusal;
    }
  }

  private LadleException refused(
      ColumnBatch batch, int row, ExportFile file, SQLException refusal) {
    // "at row 1" would count within the statement.
    String reason = SqlErrors.reason(refusal).replaceFirst(" at row \\d+", "");
    String value = "";
    for (int column = 0; column < columns.size() && value.isEmpty(); column++) {
      String name = columns.get(column).name();
      if (reason.matches("(?i).*column [^ ]*['\"`]" + Pattern.quote(name) + "['\"` ].*")) {
        value = ", where " + name + " is " + Excerpt.of(batch, row, column);
      }
    }
    return new LadleException(
        LadleException.Kind.DATA,
        String.format(
            "%s refuses %s%s: %s",
            StringUtils.capitalize(destination), file.placeOf(batch, row), value, reason),
        Remedy.CORRECT_INPUT,
        refusal);
  }
}
