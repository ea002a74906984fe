package io.ladle.engine.format.avro;

import static io.ladle.engine.batch.LegacyCalendar.FIRST_GREGORIAN_DAY;

import io.ladle.engine.batch.LegacyCalendar;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Undoes what Hive and Spark say, in a file's metadata, that they did to its dates and timestamps.
 * A value whose meaning is not certain gives a {@link DateTimeException} that says why.
 */
final class WriterClock {
  static final String HIVE_PROLEPTIC = "writer.proleptic";

  private static final long SECONDS_A_DAY = 86_400;

  /** Before this, java.util and java.time disagree about the offsets of zones. */
  private static final long START_OF_1900 = LocalDate.of(1900, 1, 1).toEpochDay() * SECONDS_A_DAY;

  private final LegacyCalendar calendar = new LegacyCalendar(ZoneOffset.UTC);
  private final @Nullable String hiveZone;
  private final boolean julian;
  private final boolean calendarUnknown;
  private final boolean legacyOffsets;
  private @Nullable ZoneId zone;

  WriterClock(Map<String, String> metadata) {
    hiveZone = metadata.get("writer.time.zone");
    boolean legacySpark =
        metadata.containsKey("org.apache.spark.legacyDateTime")
            || metadata.getOrDefault("org.apache.spark.version", "").matches("[012]\\..*");
    julian = legacySpark || "false".equalsIgnoreCase(metadata.get(HIVE_PROLEPTIC));
    calendarUnknown = hiveZone != null && !metadata.containsKey(HIVE_PROLEPTIC);
    legacyOffsets =
        legacySpark || Boolean.parseBoolean(metadata.get("writer.zone.conversion.legacy"));
  }

  /** Whether the file's instants stand for readings of the clock in Hive's zone. */
  boolean holdsWallClock() {
    return hiveZone != null;
  }

  /** Returns the day since 1970, in the proleptic Gregorian calendar, that the writer meant. */
  long day(long stored) {
    if (stored >= FIRST_GREGORIAN_DAY) {
      return stored;
    }
    if (calendarUnknown) {
      throw new DateTimeException("it is before 1582, and the file does not name its calendar");
    }
    if (!julian) {
      return stored;
    }
    return calendar
        .prolepticDay(stored)
        .orElseThrow(() -> new DateTimeException("it is a day that only the Julian calendar has"));
  }

  /** Returns the second since 1970 that the writer meant: in UTC, or on Hive's clock. */
  long second(long stored) {
    if (legacyOffsets && stored < START_OF_1900) {
      throw new DateTimeException(
          "it is before 1900, and was written with the legacy rules for zones");
    }
    long second = stored;
    if (hiveZone != null) {
      if (zone == null) {
        zone = ZoneId.of(hiveZone, ZoneId.SHORT_IDS);
      }
      second += zone.getRules().getOffset(Instant.ofEpochSecond(stored)).getTotalSeconds();
    }
    return day(Math.floorDiv(second, SECONDS_A_DAY)) * SECONDS_A_DAY
        + Math.floorMod(second, SECONDS_A_DAY);
  }
}
