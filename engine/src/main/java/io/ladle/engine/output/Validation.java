package io.ladle.engine.output;

import io.ladle.engine.Cancellation;
import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.fs.StagedDirectory;
import io.ladle.engine.merge.Part;
import io.ladle.engine.merge.StoredRows;
import io.ladle.engine.plan.ImportPlan;
import io.ladle.engine.value.ColumnDigests;
import io.ladle.engine.value.Conversion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Compares the rows that the source gave with those that the staged files give back. */
public final class Validation {
  private final ImportPlan plan;
  private final StoredRows rows;
  private final List<Column> source;

  /** The source's columns as the files have them. */
  private final List<Column> stored = new ArrayList<>();

  /** The source's columns with room for any digits, so that no rounding hides a change. */
  private final List<Column> roomy = new ArrayList<>();

  private final ColumnDigests given;

  public Validation(ImportPlan plan, StoredRows rows) {
    this.plan = plan;
    this.rows = rows;
    source = rows.source();
    for (Column column : source) {
      stored.add(rows.columns().get(rows.indexOf(stored.size())));
      roomy.add(column.as(column.type().isExactNumber() ? DataType.DECIMAL : column.type()));
    }
    given = new ColumnDigests(source);
  }

  /** Returns a writer that digests what {@code next} is given, if the plan asks for that. */
  public BatchWriter watching(BatchWriter next) {
    if (!plan.validates()) {
      return next;
    }
    ColumnDigests own = new ColumnDigests(source);
    Conversion asked = Conversion.askedFor(stored, plan.types());
    int[] all = IntStream.range(0, source.size()).toArray();
    return new BatchWriter() {
      private ColumnBatch view = new ColumnBatch(all.length);

      @Override
      public void write(ColumnBatch batch) throws IOException {
        view = view.on(batch.bytes()).project(batch, all);
        asked.apply(view);
        own.add(view);
        next.write(batch);
      }

      @Override
      public void abandon() throws IOException {
        next.abandon();
      }

      @Override
      public void close() throws IOException {
        next.close();
        given.add(own);
      }
    };
  }

  /** Reads the staged files as an export would, if the plan asks for that. */
  public void check(StagedDirectory staged, Cancellation cancellation) throws IOException {
    if (!plan.validates()) {
      return;
    }
    ColumnDigests found = new ColumnDigests(source);
    Conversion parsing = rows.parsing(stored);
    Conversion back = Conversion.toSource(stored, roomy, plan.types());
    for (Part part : Part.stagedIn(staged)) {
      try {
        rows.read(
            part,
            stored,
            batch -> {
              cancellation.throwIfCancelled();
              parsing.apply(batch);
              back.apply(batch);
              found.add(batch);
            });
      } catch (LadleException e) {
        throw e.kind() != LadleException.Kind.DATA
            ? e
            : new LadleException(
                e.kind(),
                "Validation failed, so nothing was published: the files cannot be read back. "
                    + e.getMessage(),
                null,
                e);
      }
    }
    found.requireSameAs(given, "the files", plan.source());
  }

  /** Tells the user of a {@link #check} that passed. */
  public void note(Progress progress) {
    if (plan.validates()) {
      progress.note(
          String.format(
              Locale.ROOT,
              "Validated %s: %d rows were read back, and every column matches.",
              plan.source(),
              given.rows()));
    }
  }
}
