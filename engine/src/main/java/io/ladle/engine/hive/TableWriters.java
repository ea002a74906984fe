package io.ladle.engine.hive;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.BadValueException;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.value.Conversion;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Makes the writers that take a source's batches to a table's types, order and files. */
final class TableWriters {
  private final ImportPlan plan;
  private final List<Column> source;
  private final ColumnMatch match;
  private final Progress progress;

  /** What each of the source's columns is converted to. */
  private final List<Column> declared;

  /** The columns that {@link ColumnMatch#filled} names, as a format is told of them. */
  private final List<Column> written = new ArrayList<>();

  TableWriters(
      ImportPlan plan,
      List<Column> source,
      ColumnMatch match,
      HiveStorage storage,
      Progress progress) {
    this.plan = plan;
    this.source = source;
    this.match = match;
    this.progress = progress;
    declared = new ArrayList<>(source);
    for (HiveColumn column : match.filled()) {
      Column type =
          column
              .column(storage.timestampDigits())
              .orElseThrow(
                  () ->
                      LadleException.usage(
                          String.format(
                              "Ladle cannot write the Hive column %s, whose type is %s.",
                              column.name(), column.type())));
      int origin = match.origins()[written.size()];
      DataType from = origin < 0 ? DataType.TEXT : source.get(origin).type();
      // The text tables that Sqoop made hold these as strings, in Sqoop's spelling.
      boolean spelled =
          storage.isText()
              && column.type().equals("string")
              && !match.dynamicKeys().contains(column)
              && (from == DataType.BINARY
                  || from == DataType.TIMESTAMP
                  || from == DataType.INSTANT);
      written.add(spelled ? type.as(from) : type);
      if (origin >= 0) {
        declared.set(origin, spelled && from == DataType.BINARY ? type.as(from) : type);
      }
    }
  }

  /**
   * Returns a writer of converted rows into one file, which has the first {@code count} columns.
   */
  BatchWriter toFile(FileFormat format, OutputStream file, int count) throws IOException {
    List<Column> columns = written.subList(0, count);
    BatchWriter writer = format.start(file, columns, new Losses(plan.onLoss(), columns, progress));
    return new BatchWriter() {
      private ColumnBatch ordered = new ColumnBatch(count);

      @Override
      public void write(ColumnBatch batch) throws IOException {
        ordered = ordered.on(batch.bytes());
        try {
          writer.write(ordered.project(batch, match.origins()));
        } catch (BadValueException e) {
          throw inHiveTerms(e, match.origins()[e.column()]);
        }
      }

      @Override
      public void close() throws IOException {
        writer.close();
      }
    };
  }

  List<Column> written() {
    return written;
  }

  Losses newLosses() {
    return new Losses(plan.onLoss(), source, progress);
  }

  /** Returns a writer that converts each batch for {@code next}. */
  BatchWriter converting(BatchWriter next) {
    Losses losses = newLosses();
    Conversion conversion = Conversion.toDeclared(source, declared, plan.types(), losses);
    int[] keys =
        Arrays.copyOfRange(
            match.origins(), written.size() - match.dynamicKeys().size(), written.size());
    byte[] nullName = Partition.NULL.getBytes(UTF_8);
    return next.after(
        batch -> {
          try {
            conversion.apply(batch);
          } catch (BadValueException e) {
            throw inHiveTerms(e, e.column());
          }
          for (int key : keys) {
            for (int row = 0; row < batch.rows(); row++) {
              int length = batch.length(row, key);
              if (length == 0
                  || ByteVector.equal(
                      batch.bytes().array(), batch.start(row, key), length, nullName)) {
                losses.incur(
                    row, key, "would become NULL as a partition's value", Remedy.ACCEPT_LOSS);
                batch.setNull(row, key);
              }
            }
          }
          return batch;
        });
  }

  /** The table decides the format and the types, so it is there that a value gets its room. */
  private static BadValueException inHiveTerms(BadValueException cause, int column) {
    Remedy remedy =
        cause.remedy() == Remedy.PROTECT_DELIMITERS || cause.remedy() == Remedy.CHOOSE_NULL_TEXT
            ? Remedy.ESCAPE_IN_HIVE
            : cause.remedy() == Remedy.KEEP_AS_TEXT || cause.remedy() == Remedy.KEEP_AS_NUMBER
                ? Remedy.CHANGE_HIVE_COLUMN
                : cause.remedy();
    return new BadValueException(cause.row(), column, String.valueOf(cause.getMessage()), remedy);
  }

  LadleException failure(BadValueException cause, ColumnBatch batch) {
    return cause.in(plan.source(), 0, batch, source);
  }
}
