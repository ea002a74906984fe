package io.ladle.engine.hive;

import io.ladle.engine.Remedy;
import io.ladle.engine.batch.CellReading;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.LegacyCalendar;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.plan.FileType;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.HashMap;
import java.util.Map;
import java.util.TimeZone;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds the values that Hive's own writers move without a word: the ten days that its calendar
 * skips, and in Parquet and Avro the hour that its server's clocks skip.
 */
final class SkippedTimes {
  private static final int SKIPPED_DAYS = 10;

  private final Map<Integer, Boolean> hasTimeByColumn = new HashMap<>();
  private final ZoneId zone;

  SkippedTimes(Load load) {
    FileType type = load.storage.fileType().orElse(FileType.TEXT);
    for (int i = 0; !type.isText() && i < load.place.columns().size(); i++) {
      String declared = load.place.columns().get(i).type();
      if (declared.matches("date|timestamp") && load.match.origins()[i] >= 0) {
        hasTimeByColumn.put(load.match.origins()[i], declared.equals("timestamp"));
      }
    }
    zone =
        type != FileType.ORC && hasTimeByColumn.containsValue(true)
            ? zoneOf(load.hive)
            : ZoneOffset.UTC;
  }

  private static ZoneId zoneOf(HiveClient hive) {
    String setting = hive.execute("tell its time zone", "SET system:user.timezone").get(0);
    return TimeZone.getTimeZone(StringUtils.substringAfter(setting, "=")).toZoneId();
  }

  /** Takes a batch of the source's columns, already converted. */
  ColumnBatch check(ColumnBatch batch, Losses losses) {
    ZoneRules clocks = zone.getRules();
    hasTimeByColumn.forEach(
        (column, hasTime) -> {
          for (int row = 0; row < batch.rows(); row++) {
            if (batch.isNull(row, column)) {
              continue;
            }
            long early =
                LegacyCalendar.FIRST_GREGORIAN_DAY - CellReading.epochDay(batch, row, column);
            if (early > 0 && early <= SKIPPED_DAYS) {
              losses.incur(
                  row,
                  column,
                  "is on one of the ten days that Hive's calendar skips",
                  Remedy.CHANGE_HIVE_COLUMN);
            } else if (hasTime
                && !clocks.isFixedOffset()
                && clocks
                    .getValidOffsets(
                        LocalDateTime.ofEpochSecond(
                            CellReading.epochSecond(batch, row, column), 0, ZoneOffset.UTC))
                    .isEmpty()) {
              losses.incur(
                  row,
                  column,
                  "is skipped by the clocks of Hive's zone, " + zone + ", so Hive would move it",
                  Remedy.CHANGE_HIVE_COLUMN);
            }
          }
        });
    return batch;
  }
}
