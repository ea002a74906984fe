package io.ladle.engine.value;

import static io.ladle.engine.batch.CellReading.twoDigits;

import io.ladle.engine.Remedy;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.Losses;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads dates and times in any spelling that has only one meaning. */
final class DateTimeParser implements CellParser {
  private static final int DATE_LENGTH = "2020-01-31".length();
  private static final int TIME_LENGTH = "23:59:59".length();

  private static final DateTimeFormatter DATES =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern("[uuuu-M-d][uuuu/M/d][uuuu.M.d][d.M.uuuu][uuuuMMdd]")
          .appendPattern("[d-MMM-uuuu][d MMMM uuuu][d MMM uuuu][MMMM d[,] uuuu][MMM d[,] uuuu]")
          .toFormatter(Locale.US)
          .withResolverStyle(ResolverStyle.STRICT);
  private static final Pattern DATE_THEN_TIME = Pattern.compile("(.+?)(?:[ T](\\d\\d?:.*))?");
  private static final Pattern TIME =
      Pattern.compile("(?i)(-?)(\\d{1,3}):([0-5]\\d)(?::([0-5]\\d)(\\.\\d{1,9})?)?(?: ?([ap])m)?");
  private static final Pattern DAY_OR_MONTH_FIRST =
      Pattern.compile("\\d\\d?[-/]\\d\\d?[-/]\\d{2,4}.*");
  private static final int LONGEST = 64;

  private final Column target;
  private final Losses losses;

  DateTimeParser(Column target, Losses losses) {
    this.target = target;
    this.losses = losses;
  }

  @Override
  public void parse(ColumnBatch batch, int row, int column) {
    int start = batch.start(row, column);
    if (!isPlain(batch.bytes().array(), start, start + batch.length(row, column))
        && !ValueParser.takeWord(batch, row, column, "infinity", "-infinity")) {
      String text = ValueParser.trimmed(batch, row, column);
      try {
        batch.setAscii(row, column, respell(StringUtils.left(text, LONGEST), row, column));
      } catch (DateTimeException e) {
        throw ValueParser.unreadable(batch, row, column, problemOf(text));
      }
    }
  }

  private boolean isPlain(byte[] data, int start, int end) {
    if (target.type() == DataType.TIME) {
      return isPlainTime(data, start, end);
    }
    if (end - start < DATE_LENGTH || !isPlainDate(data, start)) {
      return false;
    }
    int dateEnd = start + DATE_LENGTH;
    return target.type() == DataType.DATE
        ? end == dateEnd
        : end > dateEnd && data[dateEnd] == ' ' && isPlainTime(data, dateEnd + 1, end);
  }

  /** Whether a date that exists, with a year of four digits, starts here. */
  static boolean isPlainDate(byte[] data, int at) {
    int century = twoDigits(data, at);
    int year = twoDigits(data, at + 2);
    int month = twoDigits(data, at + 5);
    int day = twoDigits(data, at + 8);
    return data[at + 4] == '-'
        && data[at + 7] == '-'
        && century < 100
        && year < 100
        && month >= 1
        && month <= 12
        && day >= 1
        && (day <= 28 || day <= Month.of(month).length(Year.isLeap(century * 100L + year)));
  }

  private boolean isPlainTime(byte[] data, int at, int end) {
    int point = at + TIME_LENGTH;
    if (end < point
        || twoDigits(data, at) > 23
        || data[at + 2] != ':'
        || twoDigits(data, at + 3) > 59
        || data[at + 5] != ':'
        || twoDigits(data, at + 6) > 59) {
      return false;
    }
    if (end == point) {
      return true;
    }
    int significant = end;
    while (data[significant - 1] == '0' && significant > point) {
      significant--;
    }
    return data[point] == '.'
        && end > point + 1
        && end <= point + 1 + Math.min(9, Math.max(1, target.scale()))
        && significant - point - 1 <= target.scale()
        && ValueParser.skipDigits(data, point + 1, end) == end;
  }

  private String respell(String text, int row, int column) {
    if (target.type() == DataType.TIME) {
      return fitFraction(time(text), row, column);
    }
    Matcher parts = match(DATE_THEN_TIME, text);
    LocalDate date = LocalDate.parse(parts.group(1), DATES);
    String time = parts.group(2) == null ? "00:00:00" : time(parts.group(2));
    boolean midnight = LocalTime.parse(time).equals(LocalTime.MIDNIGHT);
    if (target.type() != DataType.DATE) {
      return date + " " + fitFraction(time, row, column);
    }
    if (!midnight) {
      losses.incur(row, column, "has a time of day, and the column has none", Remedy.ACCEPT_LOSS);
    }
    return date.toString();
  }

  private static String time(String text) {
    Matcher time = match(TIME, text);
    int hours = Integer.parseInt(time.group(2));
    if (time.group(6) != null) {
      ChronoField.CLOCK_HOUR_OF_AMPM.checkValidValue(hours);
      hours = hours % 12 + (time.group(6).equalsIgnoreCase("p") ? 12 : 0);
    }
    return time.group(1)
        + (hours < 10 ? "0" : "")
        + hours
        + ":"
        + time.group(3)
        + ":"
        + Objects.toString(time.group(4), "00")
        + StringUtils.defaultString(time.group(5));
  }

  private String fitFraction(String time, int row, int column) {
    String fraction = StringUtils.stripEnd(StringUtils.substringAfter(time, "."), "0");
    if (fraction.length() > target.scale()) {
      losses.incur(row, column, ValueParser.tooManyDigits(target.scale()), Remedy.ACCEPT_LOSS);
      fraction = fraction.substring(0, target.scale());
    }
    return StringUtils.substringBefore(time, ".") + (fraction.isEmpty() ? "" : "." + fraction);
  }

  private static Matcher match(Pattern pattern, String text) {
    Matcher matcher = pattern.matcher(text);
    if (!matcher.matches()) {
      throw new DateTimeException(text);
    }
    return matcher;
  }

  private String problemOf(String text) {
    if (target.type() == DataType.TIME) {
      return "is not a time such as 23:59:59";
    }
    if (DAY_OR_MONTH_FIRST.matcher(text).matches()) {
      return "is ambiguous: such dates may start with the day or the month, unlike 2020-01-31";
    }
    return target.type() == DataType.DATE
        ? "is not a date such as 2020-01-31"
        : "is not a date and time such as 2020-01-31 23:59:59 (with no zone)";
  }
}
