package io.ladle.engine.transfer;

import io.ladle.engine.Progress;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.db.Cutting;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.db.Dialect;
import io.ladle.engine.db.Query;
import io.ladle.engine.db.Snapshots;
import io.ladle.engine.plan.ImportPlan;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Cuts a selection into chunks of like size, so that every row is in exactly one. */
final class SplitPlanner {
  /** Below this, more connections cost more than they save. */
  static final long SMALL_TABLE_ROWS = 50_000;

  /** Enough that no connection idles for long at the end. */
  private static final int CHUNKS_A_CONNECTION = 8;

  private static final long SMALLEST_CHUNK_ROWS = 10_000;

  /** Bounds what a lost connection costs. */
  private static final long LARGEST_CHUNK_ROWS = 2_000_000;

  private static final int MOST_CHUNKS = 2000;
  private static final int SAMPLES_A_CHUNK = 100;

  private static final Pattern MAY_VARY =
      Pattern.compile(
          "(?i)\\b(limit\\s+\\d|top\\s*\\(?\\d|fetch\\s+(first|next)|rownum|tablesample|rand(om)?\\s*\\()");

  private final ImportPlan plan;
  private final Selection selection;
  private final Dialect dialect;
  private final Progress progress;
  private final Connection connection;

  SplitPlanner(ImportPlan plan, Selection selection, Run run, Connection connection) {
    this.plan = plan;
    this.selection = selection;
    this.dialect = run.dialect;
    this.progress = run.progress;
    this.connection = connection;
  }

  /** Returns a query for each chunk, and at least one. */
  List<Query> plan() throws SQLException {
    List<Query> ranges = plan.connections() == 1 ? Collections.emptyList() : ranges();
    return ranges.size() < 2
        ? Collections.singletonList(selection.all())
        : ranges.stream().map(selection::rows).collect(Collectors.toList());
  }

  private List<Query> ranges() throws SQLException {
    if (MAY_VARY.matcher(selection.usersSql()).find()) {
      return uncut("with a limit or a sample, it may give each chunk other rows");
    }
    if (plan.sharesSnapshot() && dialect.snapshots().equals(Snapshots.NONE)) {
      return uncut("on this database, several would each see a moment of their own");
    }
    long rows =
        dialect.estimateRows(
            connection, selection.select(DbColumn.selections(selection.columns())));
    if (rows < SMALL_TABLE_ROWS) {
      return Collections.emptyList();
    }
    long few = plan.connections();
    long even = Math.min(few * CHUNKS_A_CONNECTION, rows / SMALLEST_CHUNK_ROWS);
    int many =
        (int) Math.min(MOST_CHUNKS, Math.max(Math.max(few, even), rows / LARGEST_CHUNK_ROWS));
    List<DbColumn> key = selection.key();
    Cutting cutting = dialect.cutting();
    // The rows that a filter leaves are often all in a few pages.
    if (plan.sharesSnapshot() && (key.isEmpty() || !selection.isFiltered())) {
      List<Query> pages = cutting.pageRanges(connection, selection, many);
      if (!pages.isEmpty()) {
        return pages;
      }
    }
    if (key.isEmpty()) {
      return uncut("it has no key or column to split on");
    }
    Cutting.Access access = cutting.accessBy(connection, selection, key);
    boolean clustered = access == Cutting.Access.CLUSTER;
    List<Cut> cuts =
        access == Cutting.Access.SCAN
            ? Collections.emptyList()
            : new IndexProbe(selection, key, dialect, connection)
                .cuts(clustered ? many : plan.connections(), !clustered);
    boolean zoned =
        plan.login().timeZone().isPresent()
            && key.stream().anyMatch(column -> column.column().type() == DataType.INSTANT);
    if (!cuts.isEmpty() && !zoned) {
      return Cut.risingRanges(cuts);
    }
    // An ENUM's index is in another order than its comparisons.
    if (cuts.isEmpty() && !clustered) {
      cuts = sampled(key, rows);
    }
    return Cut.ranges(
        zoned ? cuts.stream().map(Cut::unambiguous).collect(Collectors.toList()) : cuts);
  }

  private List<Query> uncut(String reason) {
    progress.note("One connection read " + plan.source() + ": " + reason + ".");
    return Collections.emptyList();
  }

  /**
   * Each chunk costs the database a pass over all the rows, so there is one for each connection.
   */
  private List<Cut> sampled(List<DbColumn> key, long rows) throws SQLException {
    int count = plan.connections();
    long step = Math.max(1, rows / count / SAMPLES_A_CHUNK);
    List<Cut> sample = Cut.read(connection, dialect.cutting().sample(selection, key, step), key);
    List<Cut> cuts = new ArrayList<>();
    // A filter may leave far fewer rows than were estimated.
    for (int i = 1; i < count && sample.size() * step * 2 >= SMALL_TABLE_ROWS; i++) {
      Cut cut = sample.get((int) ((long) sample.size() * i / count));
      if (cut.columnsShared(cuts.isEmpty() ? sample.get(0) : cuts.get(cuts.size() - 1))
          < cut.size()) {
        cuts.add(cut);
      }
    }
    return cuts;
  }
}
