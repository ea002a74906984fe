package io.ladle.engine.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnDigestsTest {
  @ParameterizedTest
  @CsvSource({
    "DECIMAL, 1.5, 1.50, true",
    "DECIMAL, -0.00, 0, true",
    "DECIMAL, 0E-8, 0.00000000, true",
    "DECIMAL, 100, 1, false",
    "DECIMAL, -0.5, 0.5, false",
    "INTEGER, 00042, 42, true",
    "BOOLEAN, true, 1, true",
    "DOUBLE, 1e3, 1000.0, true",
    "DOUBLE, 0.1, 0.10000000149011612, false",
    "FLOAT, 0.1, 0.10000000149011612, true",
    "TIME, 10:00:00, 10:00:00.0, true",
    "TIME, 10:00:10, 10:00:01, false",
    "TIMESTAMP, 2020-01-31 10:00:00.120, 2020-01-31 10:00:00.12, true",
    "TEXT, 1.5, 1.50, false",
    "TEXT, '', , false"
  })
  void seesValuesAndNotSpellings(DataType type, String one, String other, boolean same) {
    assertThat(of(type, one).differingFrom(of(type, other)))
        .isEqualTo(same ? List.of() : List.of("c"));
  }

  @Test
  void addsAndSubtractsInAnyOrder() {
    ColumnDigests total = of(DataType.TEXT, "a", "b", "b");
    total.add(of(DataType.TEXT, "c", "d"));
    total.subtract(of(DataType.TEXT, "d"));

    assertThat(total.rows()).isEqualTo(4);
    assertThat(total.differingFrom(of(DataType.TEXT, "b", "c", "b", "a"))).isEmpty();
    assertThat(total.differingFrom(of(DataType.TEXT, "a", "c", "c", "c"))).containsExactly("c");
  }

  private static ColumnDigests of(DataType type, String... values) {
    ColumnBatch batch = new ColumnBatch(1);
    for (String value : values) {
      batch.set(batch.addRow(0), 0, value == null ? null : value.getBytes(UTF_8));
    }
    ColumnDigests digests = new ColumnDigests(List.of(Column.of("c", type)));
    digests.add(batch);
    return digests;
  }
}
