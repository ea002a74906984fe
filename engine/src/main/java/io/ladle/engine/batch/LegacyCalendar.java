package io.ladle.engine.batch;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;

/**
 * Links a zone's clocks to milliseconds since 1970 as java.sql's classes do, whose calendar is
 * Julian before 1582. It serves one thread.
 */
public final class LegacyCalendar {
  public static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();

  private final Calendar calendar;

  public LegacyCalendar(ZoneId zone) {
    calendar = new GregorianCalendar(TimeZone.getTimeZone(zone.normalized()), Locale.ROOT);
  }

  public long toMillis(LocalDateTime local) {
    calendar.clear();
    calendar.set(
        local.getYear(),
        local.getMonthValue() - 1,
        local.getDayOfMonth(),
        local.getHour(),
        local.getMinute(),
        local.getSecond());
    return calendar.getTimeInMillis() + local.get(ChronoField.MILLI_OF_SECOND);
  }

  /** A leap day that only the Julian calendar has becomes 1 March. */
  public LocalDateTime toLocal(long millis) {
    calendar.setTimeInMillis(millis);
    int year = calendar.get(Calendar.YEAR);
    return LocalDateTime.of(
            calendar.get(Calendar.ERA) == GregorianCalendar.AD ? year : 1 - year,
            calendar.get(Calendar.MONTH) + 1,
            1,
            calendar.get(Calendar.HOUR_OF_DAY),
            calendar.get(Calendar.MINUTE),
            calendar.get(Calendar.SECOND),
            calendar.get(Calendar.MILLISECOND) * 1_000_000)
        .plusDays(calendar.get(Calendar.DAY_OF_MONTH) - 1);
  }

  /**
   * Returns the proleptic day that has a stored day's date, if there is one. The zone must be UTC.
   */
  public OptionalLong prolepticDay(long stored) {
    long millis = TimeUnit.DAYS.toMillis(stored);
    LocalDateTime meant = toLocal(millis);
    return toMillis(meant) == millis
        ? OptionalLong.of(meant.toLocalDate().toEpochDay())
        : OptionalLong.empty();
  }
}
