package io.ladle.engine.transfer;

import io.ladle.engine.Digest;
import io.ladle.engine.Progress;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.format.RowSources;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.engine.value.ColumnDigests;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One pass over an export's input, in slices of the length that the caller asks for. */
final class ExportCursor implements AutoCloseable {
  private final ExportInput input;
  private final String filesDigest;
  private final boolean isQueried;
  private final ColumnDigests hasher;
  private final int[] everyColumn;
  private ExportInput.@Nullable Part part;
  private int from;
  private int to;
  private long passed;
  private long sumOfRecords;

  ExportCursor(ExportPlan plan, RowSources sources, List<DbColumn> columns, Progress progress) {
    filesDigest = filesDigest(plan, sources);
    isQueried = isQueried(sources);
    hasher = new ColumnDigests(DbColumn.columns(columns));
    everyColumn = IntStream.range(0, columns.size()).toArray();
    input = new ExportInput(plan, sources.sources(), columns, progress);
  }

  /** Whether only the records themselves can tell this input from another. */
  static boolean isQueried(RowSources sources) {
    return sources.files().isEmpty() && !sources.sources().isEmpty();
  }

  /** Returns the {@link #digest} of an input that is not queried. */
  static String filesDigest(ExportPlan plan, RowSources sources) {
    List<Object> parts =
        new ArrayList<>(Arrays.asList(plan.columns(), plan.updateKey(), plan.insertsUnmatched()));
    for (InputFile file : sources.files()) {
      Collections.addAll(parts, file.path(), file.length(), file.modified());
    }
    return Digest.of(parts.toArray());
  }

  /** Moves to the next slice, and returns false at the end or if {@code most} is 0. */
  boolean next(long most) throws IOException, SQLException {
    if (most <= 0) {
      return false;
    }
    while (part == null || to == part.batch.rows()) {
      part = input.next().orElse(null);
      to = 0;
      if (part == null) {
        return false;
      }
    }
    from = to;
    to += (int) Math.min(most, part.batch.rows() - from);
    passed += to - from;
    for (int row = from; isQueried && row < to; row++) {
      sumOfRecords += hasher.hashOfKey(part.batch, row, everyColumn);
    }
    return true;
  }

  /** Returns false if the input has fewer records. */
  boolean skipTo(long records) throws IOException, SQLException {
    boolean more = true;
    while (more && passed < records) {
      more = next(records - passed);
    }
    return more;
  }

  ExportInput.Part part() {
    return Objects.requireNonNull(part);
  }

  int from() {
    return from;
  }

  int to() {
    return to;
  }

  /** Returns the records up to the end of this slice. */
  long passed() {
    return passed;
  }

  /** Identifies the input: by its files, or else by the records passed, in whatever order. */
  String digest() {
    return isQueried ? Digest.of(filesDigest, passed, sumOfRecords) : filesDigest;
  }

  @Override
  public void close() {
    input.close();
  }
}
