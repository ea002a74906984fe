package io.ladle.engine.format.parquet;

import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.ColumnBatch;
import java.nio.ByteBuffer;
import org.apache.parquet.column.statistics.Statistics;

/** The values that one column has gathered for its next page. NULL is none. */
interface PageValues {
  void add(ColumnBatch batch, int column);

  int count();

  /** Returns how many bytes they have in the PLAIN encoding. */
  int size();

  long memory();

  /** Whether none is less than the one before, so that later pages are unlikely to repeat them. */
  default boolean ascend() {
    return false;
  }

  /** Gives each value its id. Returns false if the dictionary has no room for them. */
  boolean lookUp(Dictionary dictionary, int[] ids);

  /** Returns their bounds, by which queries skip the page. */
  Statistics<?> statistics();

  /** The same, once the dictionary has numbered them. */
  default Statistics<?> statistics(Dictionary dictionary, int[] ids) {
    return statistics();
  }

  /** Returns {@code head} and the values in PLAIN, from the start of an array, and forgets them. */
  ByteBuffer drainAfter(ByteVector head);

  void clear();
}
