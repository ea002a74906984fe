package io.ladle.engine.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.engine.batch.ByteVector;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;

/** The parts of a page that are made without parquet-java agree with it. */
class PagePropertiesTest {
  @Property(tries = 300)
  void runsAreReadBack(
      @ForAll @IntRange(min = 1, max = 20) int bits,
      @ForAll @IntRange(max = 2000) int count,
      @ForAll @IntRange(min = 1, max = 200) int usualRun,
      @ForAll Random random)
      throws IOException {
    int[] numbers = new int[count];
    Arrays.setAll(
        numbers,
        i -> i > 0 && random.nextInt(usualRun) > 0 ? numbers[i - 1] : random.nextInt(1 << bits));
    ByteVector out = new ByteVector();
    Runs.write(numbers, bits, out);
    var stored = new ByteArrayInputStream(out.array(), 0, out.size());
    var decoder = new RunLengthBitPackingHybridDecoder(bits, stored);
    int[] read = new int[count];
    for (int i = 0; i < count; i++) {
      read[i] = decoder.readInt();
    }
    assertThat(read).isEqualTo(numbers);
    assertThat(stored).isEmpty();
  }

  @Property(tries = 300)
  void boundsAreTheLibrarys(@ForAll boolean decimal, @ForAll Random random) {
    PrimitiveType type =
        decimal
            ? Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
                .length(11)
                .as(LogicalTypeAnnotation.decimalType(0, 25))
                .named("v")
            : Types.optional(PrimitiveTypeName.BINARY).named("v");
    PlainValues values = new PlainValues();
    BinaryBounds bounds = new BinaryBounds(type, values);
    Statistics<?> expected = Statistics.createStats(type);
    byte usual = (byte) random.nextInt(-1, 2);
    for (int i = 0; i < 6; i++) {
      // Nearly equal, so that many are decided by a late byte or by their lengths.
      byte[] value = new byte[decimal ? 11 : random.nextInt(20)];
      for (int at = 0; at < value.length; at++) {
        value[at] = random.nextInt(20) > 0 ? usual : (byte) random.nextInt();
      }
      if (decimal) {
        values.addBytes(value, 0, value.length);
      } else {
        values.addLengthAndBytes(value, 0, value.length);
      }
      bounds.include(i);
      expected.updateStats(Binary.fromConstantByteArray(value));
    }
    assertThat(bounds.statistics()).isEqualTo(expected);
  }
}
