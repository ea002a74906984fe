package io.ladle.engine.format.orc;

import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.OldDates;
import java.io.IOException;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.List;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;

/** Reads the wanted columns of one ORC file. */
final class OrcReader implements BatchReader {
  private final OrcInput input;
  private final List<String> names;
  private final VectorizedRowBatch vectors;
  private final VectorSpeller[] spellers;
  private final RecordReader records;
  private int nextInVectors;
  private long rowsRead;

  OrcReader(OrcInput input, List<String> wanted) throws IOException {
    this.input = input;
    names = wanted;
    TypeDescription schema = input.schema();
    // Hive and Spark leave out the columns of some files that have no rows.
    int[] fields =
        schema.getChildren().isEmpty() && input.rows() == 0
            ? new int[0]
            : wanted.stream().mapToInt(input::fieldNamed).toArray();
    boolean[] included = new boolean[schema.getMaximumId() + 1];
    included[schema.getId()] = true;
    for (int field : fields) {
      included[schema.getChildren().get(field).getId()] = true;
    }
    // A vector of text is one array, so wide rows are decoded a few at a time.
    long fitting = FileFormat.EXPORT_BATCH_BYTES / Math.max(1, input.widestRows(included));
    vectors = schema.createRowBatch((int) Math.min(VectorizedRowBatch.DEFAULT_SIZE, fitting + 1));
    OldDates dates = input.oldDates();
    spellers = new VectorSpeller[fields.length];
    for (int i = 0; i < fields.length; i++) {
      spellers[i] =
          new VectorSpeller(schema.getChildren().get(fields[i]), vectors.cols[fields[i]], dates);
    }
    records = input.records(included);
  }

  @Override
  public boolean read(ColumnBatch batch) throws IOException {
    batch.clear();
    while (!isFull(batch) && (nextInVectors < vectors.size || decodeMore())) {
      int row = batch.addRow(++rowsRead);
      for (int column = 0; column < spellers.length; column++) {
        try {
          spellers[column].spell(nextInVectors, batch, row, column);
        } catch (DateTimeException e) {
          throw input.unreadable(names.get(column), rowsRead, e);
        }
      }
      nextInVectors++;
    }
    if (nextInVectors == vectors.size) {
      releaseText();
    }
    return batch.rows() > 0;
  }

  /** The heap should not hold a huge cell twice while the database takes it. */
  private void releaseText() {
    for (ColumnVector vector : vectors.cols) {
      if (vector instanceof BytesColumnVector) {
        Arrays.fill(((BytesColumnVector) vector).vector, null);
      }
    }
  }

  /** Each cell counts for a byte more, so that NULLs fill a batch too. */
  private static boolean isFull(ColumnBatch batch) {
    return batch.bytes().size() + batch.rows() * batch.columns() >= FileFormat.EXPORT_BATCH_BYTES;
  }

  private boolean decodeMore() throws IOException {
    nextInVectors = 0;
    boolean more = input.reading(() -> records.nextBatch(vectors));
    if (!more && rowsRead != input.rows()) {
      throw input.damaged(
          ": its footer counts " + input.rows() + " rows, and " + rowsRead + " were read", null);
    }
    return more;
  }

  @Override
  public void close() throws IOException {
    try {
      records.close();
    } finally {
      input.close();
    }
  }
}
