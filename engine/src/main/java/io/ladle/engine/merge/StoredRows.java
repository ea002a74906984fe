package io.ladle.engine.merge;

import io.ladle.engine.batch.BadValueException;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.plan.OnLoss;
import io.ladle.engine.plan.TypeRules;
import io.ladle.engine.value.Conversion;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;

/** How a source's rows lie in files, and how those files are read back. */
public abstract class StoredRows {
  /** Takes each batch of a file. */
  public interface Visitor {
    void visit(ColumnBatch batch) throws IOException;
  }

  private final FileFormat format;
  private final List<Column> columns;
  private final int columnsInFile;
  private final List<Column> source;
  private final int[] origins;

  /**
   * The {@code columns} past {@code columnsInFile} have one value for a whole folder. {@code
   * origins} has the source's column for each, or -1.
   */
  protected StoredRows(
      FileFormat format,
      List<Column> columns,
      int columnsInFile,
      List<Column> source,
      int[] origins) {
    this.format = format;
    this.columns = columns;
    this.columnsInFile = columnsInFile;
    this.source = source;
    this.origins = origins.clone();
  }

  /** Opens a file for some of the {@link #columns}. */
  protected abstract BatchReader newReader(Part part, List<Column> wanted) throws IOException;

  /**
   * Whether a file must be rewritten to be like the new ones, even if it loses no row.
   *
   * @throws LadleException if it cannot be made so
   */
  public boolean isOutdated(InputFile file) throws IOException {
    return false;
  }

  public final FileFormat format() {
    return format;
  }

  public final List<Column> columns() {
    return columns;
  }

  final List<Column> columnsInFile() {
    return columns.subList(0, columnsInFile);
  }

  public final List<Column> source() {
    return source;
  }

  /** Returns where a column of the source is among the {@link #columns}. */
  public final int indexOf(int sourceColumn) {
    return ArrayUtils.indexOf(origins, sourceColumn);
  }

  /** Returns a column's type. One that is text only in the files still means what it did. */
  final DataType meaningOf(int column) {
    DataType stored = columns.get(column).type();
    return stored == DataType.TEXT && origins[column] >= 0
        ? source.get(origins[column]).type()
        : stored;
  }

  public final void read(Part part, List<Column> wanted, Visitor visitor) throws IOException {
    read(part, wanted, Long.MAX_VALUE, visitor);
  }

  /** Returns whether the file has a row. */
  final boolean read(Part part, List<Column> wanted, long mostBatches, Visitor visitor)
      throws IOException {
    ColumnBatch batch = new ColumnBatch(wanted.size());
    long batches = 0;
    try (BatchReader reader = newReader(part, wanted)) {
      for (; batches < mostBatches && reader.read(batch); batches++) {
        visitor.visit(batch);
      }
    } catch (BadValueException e) {
      throw e.in(format.unit() + " " + batch.position(e.row()) + " of " + part.file, batch, wanted);
    } catch (SQLException e) {
      throw new IOException(e);
    }
    return batches > 0;
  }

  public boolean hasRows(Part part) throws IOException {
    return read(part, columnsInFile(), 1, batch -> {});
  }

  /** Returns what gives the cells that were read the spelling of their types. */
  public final Conversion parsing(List<Column> wanted) {
    return Conversion.toTable(
        Collections.emptyList(),
        format.isTyped() ? Collections.emptyList() : wanted,
        TypeRules.builder().build(),
        Losses.uncounted(OnLoss.ALLOW, wanted));
  }
}
