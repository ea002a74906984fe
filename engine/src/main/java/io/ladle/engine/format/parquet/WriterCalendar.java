package io.ladle.engine.format.parquet;

import static io.ladle.engine.batch.LegacyCalendar.FIRST_GREGORIAN_DAY;
import static io.ladle.engine.format.OldDates.FIRST_AGREED_DAY;

import io.ladle.engine.format.OldDates;
import io.ladle.engine.format.OldDates.Calendar;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.StringUtils;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.jspecify.annotations.Nullable;

/**
 * Tells from a footer what its writer meant by a day or a second. Where that cannot be known, a
 * method throws a {@link DateTimeException} that says why.
 */
final class WriterCalendar {
  static final String HIVE_PROLEPTIC = "writer.date.proleptic";

  private final @Nullable ZoneId hiveZone;
  private final boolean int96IsInstant;
  private final OldDates dates;
  private final long firstSureDay;
  private final long firstSureInt96Day;

  WriterCalendar(FileMetaData file) {
    Map<String, String> notes = file.getKeyValueMetaData();
    String zone = notes.get("writer.time.zone");
    hiveZone = zone == null ? null : ZoneId.of(zone, ZoneId.SHORT_IDS);
    // Hive's rule: Impala and Arrow store the clock's reading, and the Java writers convert to UTC.
    int96IsInstant = zone == null && StringUtils.startsWith(file.getCreatedBy(), "parquet-mr");

    boolean byHive = file.getSchema().getName().equals("hive_schema");
    boolean hive = zone != null || byHive;
    boolean oldSpark = isLegacySpark(notes, "3.0", "org.apache.spark.legacyDateTime");
    if (oldSpark || "false".equals(notes.get(HIVE_PROLEPTIC))) {
      dates = new OldDates(Calendar.JULIAN);
    } else {
      boolean unstated = hive && !notes.containsKey(HIVE_PROLEPTIC);
      dates = new OldDates(unstated ? Calendar.UNKNOWN : Calendar.GREGORIAN);
    }
    firstSureDay = oldSpark ? FIRST_AGREED_DAY : Long.MIN_VALUE;

    boolean oldOffsets =
        isLegacySpark(notes, "3.1", "org.apache.spark.legacyINT96")
            || (hive && zone == null)
            || "true".equals(notes.get("writer.zone.conversion.legacy"));
    // Hive 3 counts an INT96's days by the Gregorian calendar, and Hive 4 by the Julian.
    firstSureInt96Day =
        oldOffsets ? FIRST_AGREED_DAY : byHive ? FIRST_GREGORIAN_DAY : Long.MIN_VALUE;
  }

  /** The oldest Sparks leave their schema and no version. Spark, too, compares versions as text. */
  private static boolean isLegacySpark(Map<String, String> notes, String fixedIn, String marker) {
    String version = notes.get("org.apache.spark.version");
    return version == null
        ? notes.containsKey("org.apache.spark.sql.parquet.row.metadata")
        : version.compareTo(fixedIn) < 0 || notes.containsKey(marker);
  }

  boolean int96IsInstant() {
    return int96IsInstant;
  }

  /** Returns the day since 1970 that has the date which the writer was given. */
  long epochDay(int stored) {
    return dates.day(stored);
  }

  /** Returns an INT64 instant as it is, if it can be trusted. */
  long timestamp(long count, TimeUnit unit) {
    OldDates.refuseBefore(firstSureDay, Math.floorDiv(count, unit.convert(1, TimeUnit.SECONDS)));
    return count;
  }

  /** Returns an INT96 timestamp's second, on the clock of Hive's zone if the file names one. */
  long int96Second(long stored) {
    OldDates.refuseBefore(firstSureInt96Day, stored);
    return hiveZone == null
        ? stored
        : stored + hiveZone.getRules().getOffset(Instant.ofEpochSecond(stored)).getTotalSeconds();
  }
}
