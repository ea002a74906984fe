package io.ladle.engine.format;

import static io.ladle.engine.batch.LegacyCalendar.FIRST_GREGORIAN_DAY;

import io.ladle.engine.batch.LegacyCalendar;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Locale;

/**
 * What the oldest days in a file from Hive or Spark stand for. Where that cannot be known, a method
 * throws a {@link DateTimeException} that says why. It serves one thread.
 */
public final class OldDates {
  /** The calendar that a file's writer used before 15 October 1582. */
  public enum Calendar {
    GREGORIAN,
    JULIAN,
    UNKNOWN
  }

  /** Before this, Java's old and new classes disagree on each zone's offset. */
  public static final long FIRST_AGREED_DAY = LocalDate.of(1900, 1, 1).toEpochDay();

  private static final String REMEDY =
      ". Write the file again with that column as text, or from Spark 3.1 or later with its rebase"
          + " modes set to CORRECTED";

  private final LegacyCalendar julian = new LegacyCalendar(ZoneOffset.UTC);
  private final Calendar calendar;

  public OldDates(Calendar calendar) {
    this.calendar = calendar;
  }

  /**
   * Returns the proleptic Gregorian day since 1970 that has the date which the writer was given.
   */
  public long day(long stored) {
    if (stored >= FIRST_GREGORIAN_DAY || calendar == Calendar.GREGORIAN) {
      return stored;
    }
    if (calendar == Calendar.UNKNOWN) {
      throw new DateTimeException(
          "it is before 1582-10-15, and the file does not name its calendar" + REMEDY);
    }
    return julian
        .prolepticDay(stored)
        .orElseThrow(
            () ->
                new DateTimeException(
                    String.format(
                        Locale.ROOT,
                        "it is %04d-02-29, a leap day that only the Julian calendar has",
                        LocalDate.ofEpochDay(stored).getYear())));
  }

  /** The same for a second since 1970, whose time of day stays. */
  public long second(long stored) {
    long day = dayOf(stored);
    return stored + (day(day) - day) * 86_400;
  }

  /** Refuses a second that lies before the first day whose timestamps can be trusted. */
  public static void refuseBefore(long firstDay, long second) {
    if (dayOf(second) < firstDay) {
      throw new DateTimeException(
          "it is before "
              + LocalDate.ofEpochDay(firstDay)
              + ", and the old calendar of the Hive or Spark that wrote it may have shifted it"
              + REMEDY);
    }
  }

  private static long dayOf(long second) {
    return Math.floorDiv(second, 86_400L);
  }
}
