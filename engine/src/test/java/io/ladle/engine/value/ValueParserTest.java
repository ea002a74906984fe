package io.ladle.engine.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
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
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueParserTest {
  private static String parse(DataType type, int scale, byte[] value, OnLoss rule) {
    List<Column> columns = List.of(Column.of("v", type, 0, scale < 0 ? Column.ANY_SCALE : scale));
    ColumnBatch batch = new ColumnBatch(1);
    batch.set(batch.addRow(1), 0, value);
    Conversion.toTable(
            List.of(),
            columns,
            TypeRules.builder().build(),
            new Losses(rule, columns, new Progress(line -> {})))
        .apply(batch);
    return batch.string(0, 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "BOOLEAN   | 0  | TRUE                   | 1",
        "BOOLEAN   | 0  | no                     | 0",
        "INTEGER   | 0  | ' +42 '                | 42",
        "INTEGER   | 0  | 42.0                   | 42",
        "INTEGER   | 0  | true                   | 1",
        "DECIMAL   | 2  | .5                     | 0.5",
        "DECIMAL   | 2  | -1.5000                | -1.50",
        "DECIMAL   | 2  | −1,234.50              | -1234.50",
        "DOUBLE    | -1 | 1,234,567              | 1234567.0",
        "FLOAT     | -1 | -0.0                   | -0.0",
        "DECIMAL   | 2  | 1.5E3                  | 1500",
        "DOUBLE    | -1 | ' 1e3'                 | 1000.0",
        "FLOAT     | -1 | 0.100000001            | 0.10000000149011612",
        "DATE      | 0  | 2020/1/5               | 2020-01-05",
        "DATE      | 0  | 20200105               | 2020-01-05",
        "DATE      | 0  | 05.01.2020             | 2020-01-05",
        "DATE      | 0  | 5-JAN-2020             | 2020-01-05",
        "DATE      | 0  | January 5, 2020        | 2020-01-05",
        "DATE      | 0  | 2020-01-05 00:00:00.0  | 2020-01-05",
        "TIME      | 0  | 9:05                   | 09:05:00",
        "TIME      | 0  | 12:05 AM               | 00:05:00",
        "TIMESTAMP | 0  | 2020-01-05             | 2020-01-05 00:00:00",
        "TIMESTAMP | 3  | 2020-01-05T10:00:00.50 | 2020-01-05 10:00:00.5",
        "TIMESTAMP | 0  | 5 Jan 2020 1:30 pm     | 2020-01-05 13:30:00",
      })
  void aSpellingWithOneMeaningIsRead(DataType type, int scale, String given, String expected) {
    assertThat(parse(type, scale, given.getBytes(UTF_8), OnLoss.FAIL)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "BOOLEAN   | 0  | maybe                     | neither true nor false",
        "INTEGER   | 0  | 1.000                     | may separate thousands",
        "INTEGER   | 0  | -                         | not a number",
        "DECIMAL   | 2  | 1,5                       | no decimal comma",
        "INTEGER   | 0  | 1,234                     | not a number",
        "DECIMAL   | 2  | 1e999999999               | digits",
        "DOUBLE    | -1 | 1d                        | not a number",
        "DOUBLE    | -1 | 1e999                     | too large",
        "DOUBLE    | -1 | 1e-999                    | would become 0.0",
        "DATE      | 0  | 01/02/2024                | ambiguous",
        "DATE      | 0  | 2023-02-29                | not a date",
        "DATE      | 0  | 0000-00-00                | not a date",
        "TIME      | 0  | 10:60:00                  | not a time",
        "TIMESTAMP | 0  | 2020-01-05 25:00:00       | not a date and time",
        "TIMESTAMP | 0  | 2020-01-05T10:00:00+02:00 | no zone",
      })
  void anyOtherIsRefusedWithTheReason(DataType type, int scale, String given, String reason) {
    assertThatThrownBy(() -> parse(type, scale, given.getBytes(UTF_8), OnLoss.FAIL))
        .isInstanceOf(BadValueException.class)
        .hasMessageContaining(reason);
  }

  @ParameterizedTest
  @CsvSource({
    "DECIMAL,2,1.005,1.01",
    "TIME,1,10:00:00.26,10:00:00.2",
    "DATE,0,2020-01-05 10:00,2020-01-05"
  })
  void anAllowedLossGivesTheNearestValue(DataType type, int scale, String given, String expected) {
    assertThat(parse(type, scale, given.getBytes(UTF_8), OnLoss.ALLOW)).isEqualTo(expected);
  }

  @Test
  void textInAnotherEncodingIsRefused() {
    assertThatThrownBy(() -> parse(DataType.TEXT, 0, "café".getBytes(ISO_8859_1), OnLoss.ALLOW))
        .hasMessageContaining("not UTF-8");
  }
}
