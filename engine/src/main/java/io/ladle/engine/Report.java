package io.ladle.engine;

import com.google.auto.value.AutoValue;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** The result of a transfer that was published. */
@AutoValue
public abstract class Report {
  public static Report of(String path, int files, long bytes, long rows) {
    return new AutoValue_Report.Builder().path(path).files(files).bytes(bytes).rows(rows).build();
  }

  public final Report withRows(long rows) {
    return toBuilder().rows(rows).build();
  }

  public final Report inHive(String table, String partition) {
    return toBuilder().hiveTable(table).hivePartition(partition).build();
  }

  public final Report withLastValue(Optional<String> value) {
    return toBuilder().lastValue(value).build();
  }

  public final Report withConsistency(Optional<Consistency> consistency) {
    return toBuilder().consistency(consistency).build();
  }

  /** Sums up directories that have one parent, under that parent's path. */
  public static Report ofSiblings(List<Report> reports) {
    return of(
            StringUtils.substringBeforeLast(reports.get(0).path(), "/"),
            reports.stream().mapToInt(Report::files).sum(),
            reports.stream().mapToLong(Report::bytes).sum(),
            reports.stream().mapToLong(Report::rows).sum())
        .withConsistency(reports.get(0).consistency());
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

  /** For an incremental import, where the next one starts, unless that is still the beginning. */
  public abstract Optional<String> lastValue();

  /** For an import, how well its rows agree with each other. */
  public abstract Optional<Consistency> consistency();

  abstract Builder toBuilder();

  @AutoValue.Builder
  abstract static class Builder {
    abstract Builder path(String value);

    abstract Builder files(int value);

    abstract Builder bytes(long value);

    abstract Builder rows(long value);

    abstract Builder hiveTable(String value);

    abstract Builder hivePartition(String value);

    abstract Builder lastValue(Optional<String> value);

    abstract Builder consistency(Optional<Consistency> value);

    abstract Report build();
  }
}
