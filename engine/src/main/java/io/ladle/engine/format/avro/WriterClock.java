package io.ladle.engine.format.avro;

import io.ladle.engine.format.OldDates;
import io.ladle.engine.format.OldDates.Calendar;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Undoes what Hive and Spark say, in a file's metadata, that they did to its dates and timestamps.
 * A value whose meaning is not certain gives a {@link DateTimeException} that says why.
 */
final class WriterClock {
  static final String HIVE_PROLEPTIC = "writer.proleptic";

  private final @Nullable String hiveZone;
  private final OldDates dates;
  private final boolean legacyOffsets;
  private @Nullable ZoneId zone;

  WriterClock(Map<String, String> metadata) {
    hiveZone = metadata.get("writer.time.zone");
    boolean legacySpark =
        metadata.containsKey("org.apache.spark.legacyDateTime")
            || metadata.getOrDefault("org.apache.spark.version", "").matches("[012]\\..*");
    if (hiveZone != null && !metadata.containsKey(HIVE_PROLEPTIC)) {
      dates = new OldDates(Calendar.UNKNOWN);
    } else {
      boolean julian = legacySpark || "false".equalsIgnoreCase(metadata.get(HIVE_PROLEPTIC));
      dates = new OldDates(julian ? Calendar.JULIAN : Calendar.GREGORIAN);
    }
    legacyOffsets =
        legacySpark || Boolean.parseBoolean(metadata.get("writer.zone.conversion.legacy"));
  }

  /** Whether the file's instants stand for readings of the clock in Hive's zone. */
  boolean holdsWallClock() {
    return hiveZone != null;
  }

  /** Returns the day since 1970, in the proleptic Gregorian calendar, that the writer meant. */
  long day(long stored) {
    return dates.day(stored);
  }

  /** Returns the second since 1970 that the writer meant: in UTC, or on Hive's clock. */
  long second(long stored) {
    if (legacyOffsets) {
      OldDates.refuseBefore(OldDates.FIRST_AGREED_DAY, stored);
    }
    long second = stored;
    if (hiveZone != null) {
      if (zone == null) {
        zone = ZoneId.of(hiveZone, ZoneId.SHORT_IDS);
      }
      second += zone.getRules().getOffset(Instant.ofEpochSecond(stored)).getTotalSeconds();
    }
    return dates.second(second);
  }
}
