package io.ladle.engine.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupingWriterTest {
  @ParameterizedTest
  @ValueSource(longs = {0, 20_000, Long.MAX_VALUE})
  void eachGroupGetsItsRowsInOrderInOneFileAtATime(long memory) throws IOException {
    Map<String, List<String>> expected = new TreeMap<>();
    Map<String, List<String>> written = new TreeMap<>();
    AtomicInteger open = new AtomicInteger();
    GroupingWriter.Groups groups =
        new GroupingWriter.Groups() {
          @Override
          public String groupOf(ColumnBatch batch, int row) {
            return batch.string(row, 0);
          }

          @Override
          public BatchWriter open(String group) {
            List<String> rows = new ArrayList<>();
            assertThat(written.put(group, rows)).isNull();
            assertThat(open.incrementAndGet()).isOne();
            return new BatchWriter() {
              @Override
              public void write(ColumnBatch batch) {
                IntStream.range(0, batch.rows())
                    .forEach(row -> rows.add(batch.isNull(row, 1) ? null : batch.string(row, 1)));
              }

              @Override
              public void close() {
                open.decrementAndGet();
              }
            };
          }

          @Override
          public RuntimeException failure(BadValueException cause, ColumnBatch batch) {
            return cause;
          }
        };

    Random random = new Random(1);
    try (GroupingWriter writer = new GroupingWriter(groups, memory)) {
      ColumnBatch batch = new ColumnBatch(2);
      for (int i = 0; i < 50; i++, batch.clear()) {
        for (int row = 0; row < 100; row++) {
          String group = "g" + random.nextInt(30);
          String value =
              random.nextInt(9) == 0 ? null : Integer.toString(row).repeat(random.nextInt(900));
          batch.setAscii(batch.addRow(row), 0, group);
          batch.set(row, 1, value == null ? null : value.getBytes(UTF_8));
          expected.computeIfAbsent(group, any -> new ArrayList<>()).add(value);
        }
        writer.write(batch);
      }
    }

    assertThat(written).isEqualTo(expected);
  }
}
