package io.ladle.engine.format.orc;

import io.ladle.engine.batch.LegacyCalendar;
import java.time.LocalDate;
import java.time.temporal.ChronoField;
import java.util.Locale;
import org.threeten.extra.chrono.JulianDate;

/**
 * Gives the oldest days of a file from Hive or Spark the dates that their writer saw. ORC's own
 * conversion loses the era, and turns a leap day that only the Julian calendar has into 1 March.
 */
final class JulianDays {

  private JulianDays() {}

  static boolean precedesReform(long epochDay) {
    return epochDay < LegacyCalendar.FIRST_GREGORIAN_DAY;
  }

  /** The result may be a date such as 1500-02-29, which a date column then refuses. */
  static String spelling(long epochDay) {
    JulianDate date = JulianDate.from(LocalDate.ofEpochDay(epochDay));
    int year = date.get(ChronoField.YEAR);
    return String.format(
        Locale.ROOT,
        "%s%04d-%02d-%02d",
        year < 0 ? "-" : "",
        Math.abs(year),
        date.get(ChronoField.MONTH_OF_YEAR),
        date.get(ChronoField.DAY_OF_MONTH));
  }
}
