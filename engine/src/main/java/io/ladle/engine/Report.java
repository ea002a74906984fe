package io.ladle.engine;

import com.google.auto.value.AutoValue;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** The result of a transfer that was published. */
@AutoValue
public abstract class Report {
  public static Report of(String path, int files, long bytes, long rows) {
    return new AutoValue_Report(path, files, bytes, rows, Optional.empty(), Optional.empty());
  }

  public final Report withRows(long rows) {
    return new AutoValue_Report(path(), files(), bytes(), rows, hiveTable(), hivePartition());
  }

  public final Report inHive(String table, String partition) {
    return new AutoValue_Report(
        path(), files(), bytes(), rows(), Optional.of(table), Optional.of(partition));
  }

  /** Sums up directories that have one parent, under that parent's path. */
  public static Report ofSiblings(List<Report> reports) {
    return of(
        StringUtils.substringBeforeLast(reports.get(0).path(), "/"),
        reports.stream().mapToInt(Report::files).sum(),
        reports.stream().mapToLong(Report::bytes).sum(),
        reports.stream().mapToLong(Report::rows).sum());
  }

  /** The full URI of what was written or read. */
  public abstract String path();

  public abstract int files();

  /** The size of those files, as stored. */
  public abstract long bytes();

  public abstract long rows();

  /** As {@code database.table}. */
  public abstract Optional<String> hiveTable();

  /**
   * For a Hive table, the keys that were given a value, as Hive names a partition. It may be empty.
   */
  public abstract Optional<String> hivePartition();
}
