package io.ladle.engine.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ladle.engine.Progress;
import io.ladle.engine.batch.BadValueException;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.plan.OnLoss;
import io.ladle.engine.plan.TypeRules;
import java.time.ZoneId;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Dates as the milliseconds of Sqoop's Avro and Parquet files. */
class EpochTimesTest {
  private static final TypeRules NEW_YORK =
      TypeRules.builder().plainTypes(true).zone(ZoneId.of("America/New_York")).build();

  private final ColumnBatch batch = new ColumnBatch(1);

  private List<Column> toMillis(DataType type, String value) {
    List<Column> columns = List.of(Column.of("v", type));
    List<Column> stored = FileColumns.inTypedFile(columns, NEW_YORK, false, column -> true);
    batch.setAscii(batch.addRow(1), 0, value);
    Conversion.toFile(columns, stored, true, NEW_YORK, losses(columns)).apply(batch);
    return stored;
  }

  private static Losses losses(List<Column> columns) {
    return new Losses(OnLoss.FAIL, columns, new Progress(line -> {}));
  }

  @ParameterizedTest
  @CsvSource({
    "DATE, 2020-01-31, 1580446800000",
    "DATE, 1000-01-01, -30609774000000",
    "TIME, 23:59:59, 104399000",
    "TIMESTAMP, 2020-07-01 12:00:00.123, 1593619200123",
    "TIMESTAMP, 1969-12-31 18:59:59.999, -1"
  })
  void areThoseOfJavaSqlAndComeBack(DataType type, String value, String millis) {
    List<Column> stored = toMillis(type, value);
    assertThat(batch.string(0, 0)).isEqualTo(millis);
    List<Column> target = List.of(Column.of("v", type));
    Conversion.toTable(stored, target, NEW_YORK, losses(target)).apply(batch);
    assertThat(batch.string(0, 0)).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource({
    "TIMESTAMP, 2020-07-01 12:00:00.123456",
    "TIMESTAMP, 2021-03-14 02:30:00",
    "DATE, 1582-10-10",
    "TIME, 25:00:00"
  })
  void aValueThatTheyCannotHoldIsRefused(DataType type, String value) {
    assertThatThrownBy(() -> toMillis(type, value)).isInstanceOf(BadValueException.class);
  }

  @Test
  void withNoZoneTheyAreNotGuessedAt() {
    List<Column> target = List.of(Column.of("v", DataType.TIMESTAMP));
    assertThatThrownBy(
            () ->
                Conversion.toTable(
                    List.of(Column.of("v", DataType.INTEGER)),
                    target,
                    TypeRules.builder().build(),
                    losses(target)))
        .hasMessageContaining("numbers for the date or time column v");
  }
}
