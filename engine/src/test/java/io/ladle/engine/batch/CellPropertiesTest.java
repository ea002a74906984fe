package io.ladle.engine.batch;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

/** The conversions between cells and primitives agree with the JDK's. */
class CellPropertiesTest {
  private final CellWriting cells = new CellWriting();
  private final ColumnBatch batch = new ColumnBatch(1);
  private final int row = batch.addRow(1);

  @Property(seed = "1")
  void decimals(@ForAll long unscaled, @ForAll @IntRange(max = 25) int scale) {
    BigDecimal value = BigDecimal.valueOf(unscaled, scale);
    cells.setDecimal(batch, row, 0, ByteBuffer.wrap(value.unscaledValue().toByteArray()), scale);
    assertThat(batch.string(row, 0)).isEqualTo(value.toPlainString());
    assertThat(CellReading.unscaled(batch, row, 0, scale)).isEqualTo(unscaled);

    batch.setAscii(row, 0, value.stripTrailingZeros().toPlainString());
    if (CellReading.fitsLong(batch, row, 0, scale + 2)) {
      assertThat(BigDecimal.valueOf(CellReading.unscaled(batch, row, 0, scale + 2), scale + 2))
          .isEqualByComparingTo(value);
    }
  }

  @Property(seed = "2", tries = 5000)
  void timestampsOfTheYears0To9999(
      @ForAll @LongRange(min = -62_167_219_200L, max = 253_402_300_799L) long second,
      @ForAll @IntRange(max = 999_999_999) int nano) {
    cells.setTimestamp(batch, row, 0, second, nano);
    assertThat(LocalDateTime.parse(batch.string(row, 0).replace(' ', 'T')))
        .isEqualTo(LocalDateTime.ofEpochSecond(second, nano, ZoneOffset.UTC));
    assertThat(CellReading.epochSecond(batch, row, 0)).isEqualTo(second);
    assertThat(CellReading.nano(batch, row, 0)).isEqualTo(nano);
  }
}
