package io.ladle.engine.value;

import io.ladle.engine.Remedy;
import io.ladle.engine.batch.CellReading;
import io.ladle.engine.batch.CellWriting;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.LegacyCalendar;
import io.ladle.engine.batch.Losses;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;

/** Links the dates on a zone's clocks to instants, and to the milliseconds that Sqoop stores. */
final class EpochTimes {
  private final ZoneId zone;
  private final Losses losses;
  private final LegacyCalendar calendar;
  private final CellWriting cells = new CellWriting();

  EpochTimes(ZoneId zone, Losses losses) {
    this.zone = zone;
    this.losses = losses;
    calendar = new LegacyCalendar(zone);
  }

  CellParser toMillis(DataType from) {
    return (batch, row, column) -> {
      LocalDateTime local = read(from, batch, row, column);
      long millis = calendar.toMillis(local);
      LocalDateTime back = calendar.toLocal(millis);
      if (from == DataType.DATE
          ? !back.toLocalDate().equals(local.toLocalDate())
          : !back.equals(local)) {
        losses.incur(
            row,
            column,
            "would become " + back + " as milliseconds in " + zone,
            Remedy.KEEP_AS_TEXT);
      }
      cells.setLong(batch, row, column, millis);
    };
  }

  CellParser fromMillis(DataType to) {
    return (batch, row, column) -> {
      long millis = CellReading.toLong(batch, row, column);
      LocalDateTime local = calendar.toLocal(millis);
      if (to == DataType.TIME) {
        cells.setTime(batch, row, column, local.toLocalTime().toNanoOfDay());
      } else if (to == DataType.DATE
          && calendar.toMillis(local.toLocalDate().atStartOfDay()) == millis) {
        // A day on which the clocks go forward may not start at midnight.
        cells.setDate(batch, row, column, local.toLocalDate().toEpochDay());
      } else {
        set(batch, row, column, local);
      }
    };
  }

  CellParser fromUtc() {
    return (batch, row, column) -> {
      if (batch.length(row, column) > "-infinity".length()
          && DateTimeParser.isPlainDate(batch.bytes().array(), batch.start(row, column))) {
        Instant instant = read(DataType.INSTANT, batch, row, column).toInstant(ZoneOffset.UTC);
        set(batch, row, column, LocalDateTime.ofInstant(instant, zone));
      }
    };
  }

  private static LocalDateTime read(DataType type, ColumnBatch batch, int row, int column) {
    switch (type) {
      case DATE:
        return LocalDate.ofEpochDay(CellReading.epochDay(batch, row, column)).atStartOfDay();
      case TIME:
        return LocalDate.ofEpochDay(0).atTime(LocalTime.parse(batch.string(row, column)));
      default:
        return LocalDateTime.ofEpochSecond(
            CellReading.epochSecond(batch, row, column),
            CellReading.nano(batch, row, column),
            ZoneOffset.UTC);
    }
  }

  private void set(ColumnBatch batch, int row, int column, LocalDateTime local) {
    cells.setTimestamp(
        batch,
        row,
        column,
        local.toEpochSecond(ZoneOffset.UTC),
        local.get(ChronoField.NANO_OF_SECOND));
  }
}
