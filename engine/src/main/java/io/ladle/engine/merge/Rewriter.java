package io.ladle.engine.merge;

import io.ladle.engine.Cancellation;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.TextualFormat;
import io.ladle.engine.fs.StagedDirectory;
import io.ladle.engine.plan.OnLoss;
import io.ladle.engine.plan.TypeRules;
import io.ladle.engine.value.Conversion;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Copies the rows that files keep into few staged ones. The files come folder by folder. */
final class Rewriter implements AutoCloseable {
  /** HDFS's usual block size. */
  private static final long FULL_BYTES = 128L << 20;

  private final StoredRows rows;
  private final StagedDirectory staged;
  private final Cancellation cancellation;
  private final List<Column> columns;
  private final Losses losses;
  private TextualFormat.@Nullable Copier copier;
  private @Nullable BatchWriter writer;
  private String folder = StagedDirectory.TOP;
  private long bytes;

  Rewriter(StoredRows rows, StagedDirectory staged, Cancellation cancellation) {
    this.rows = rows;
    this.staged = staged;
    this.cancellation = cancellation;
    columns = rows.columnsInFile();
    losses = Losses.uncounted(OnLoss.FAIL, columns);
  }

  /** {@code share} is the fraction of the file's rows that it keeps. */
  void copy(Part part, LongPredicate keeps, double share) throws IOException {
    if (!part.folder.equals(folder) || bytes >= FULL_BYTES) {
      close();
    }
    folder = part.folder;
    bytes += (long) (part.file.length() * share);
    FileFormat format = rows.format();
    if (format instanceof TextualFormat && ((TextualFormat) format).holdsText(part.file)) {
      copier((TextualFormat) format)
          .copy(
              part.file,
              position -> {
                cancellation.throwIfCancelled();
                return keeps.test(position);
              });
    } else {
      copyValues(part, keeps);
    }
  }

  private TextualFormat.Copier copier(TextualFormat format) throws IOException {
    if (copier == null) {
      OutputStream file = staged.createNext(folder, format.extension());
      try {
        copier = format.newCopier(file, columns, losses);
      } catch (IOException | RuntimeException e) {
        org.apache.hadoop.io.IOUtils.closeStream(file);
        throw e;
      }
    }
    return copier;
  }

  private void copyValues(Part part, LongPredicate keeps) throws IOException {
    FileFormat format = rows.format();
    if (writer == null) {
      writer = format.start(staged.createNext(folder, format.extension()), columns, losses);
    }
    BatchWriter file = writer;
    // An older file's column may be wider than the one that is written.
    List<Column> widest =
        columns.stream().map(column -> column.as(column.type())).collect(Collectors.toList());
    Conversion fitting =
        Conversion.toFile(widest, columns, format.isTyped(), TypeRules.builder().build(), losses);
    rows.read(
        part,
        columns,
        batch -> {
          cancellation.throwIfCancelled();
          batch.retain(keeps);
          fitting.apply(batch);
          file.write(batch);
        });
  }

  /** Completes the files that are open. */
  @Override
  @SuppressWarnings("try") // The statement is there to close both.
  public void close() throws IOException {
    try (Closeable text = copier;
        Closeable values = writer) {
      copier = null;
      writer = null;
      bytes = 0;
    }
  }
}
