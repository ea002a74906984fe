package io.ladle.engine.transfer;

import io.ladle.engine.Background;
import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.BadValueException;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.db.DbColumn;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.RowSource;
import io.ladle.engine.plan.ExportPlan;
import io.ladle.engine.plan.Login;
import io.ladle.engine.value.Conversion;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * The batches of an export's files, in order and ready for the table. One thread finds the records,
 * so no quoted line break is ever cut; several check and convert them while the database works.
 */
final class ExportInput implements AutoCloseable {
  /** Batches with a huge row are not read ahead, so that the heap holds one such row. */
  private static final int HUGE_BYTES = 8 * FileFormat.EXPORT_BATCH_BYTES;

  /** Rows and the file that they came from. */
  static final class Part {
    final ColumnBatch batch;
    final ExportFile file;

    Part(ColumnBatch batch, ExportFile file) {
      this.batch = batch;
      this.file = file;
    }
  }

  private final ExportPlan plan;
  private final List<DbColumn> targets;
  private final List<Column> columns;
  private final Losses losses;
  private final int depth;

  /** Each entry is a part on its way, or empty for the end. */
  private final BlockingQueue<Background<Optional<Part>>> ready = new LinkedBlockingQueue<>();

  private final Queue<ColumnBatch> spare = new ConcurrentLinkedQueue<>();
  private final Semaphore room;
  private final Background<Boolean> reading;
  private volatile boolean closed;
  private @Nullable Part lent;

  ExportInput(
      ExportPlan plan, List<RowSource.Pending> files, List<DbColumn> targets, Progress progress) {
    this.plan = plan;
    this.targets = targets;
    columns = DbColumn.columns(targets);
    losses = new Losses(plan.onLoss(), columns, progress);
    depth = Math.min(plan.threads(), Runtime.getRuntime().availableProcessors()) + 2;
    room = new Semaphore(depth);
    reading = new Background<>(() -> readAll(files));
  }

  /** Returns the next part, and takes back the one before. A failure comes in its turn. */
  Optional<Part> next() throws IOException, SQLException {
    if (lent != null) {
      giveBack(lent.batch);
      lent = null;
    }
    try {
      Optional<Part> part = ready.take().get();
      lent = part.orElse(null);
      return part;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  private void giveBack(ColumnBatch batch) {
    if (batch.bytes().array().length <= HUGE_BYTES) {
      spare.add(batch);
    }
    room.release();
  }

  private boolean readAll(List<RowSource.Pending> files) {
    try {
      for (RowSource.Pending file : files) {
        if (!closed) {
          read(new ExportFile(file, Column.names(columns)));
        }
      }
      ready.add(new Background<>(Optional::empty));
      return true;
    } catch (SQLException | RuntimeException | Error e) {
      ready.add(new Background<>(() -> ExceptionUtils.rethrow(e)));
      return false;
    }
  }

  private void read(ExportFile file) throws SQLException {
    try {
      List<Column> stored = file.matching(columns, !plan.columns().isEmpty());
      refuseUnplaceableInstants(stored);
      try (BatchReader reader = file.open(columns, stored)) {
        boolean more = true;
        while (more && !closed) {
          more = readBatch(reader, file, file.isTyped() ? stored : Collections.emptyList());
        }
      }
    } catch (IOException e) {
      throw LadleException.of("Cannot read " + file, e);
    }
  }

  private void refuseUnplaceableInstants(List<Column> stored) {
    boolean zoneUnknown = plan.login().timeZone().equals(Optional.of(Login.SERVER_ZONE));
    for (int i = 0; zoneUnknown && i < stored.size(); i++) {
      if (stored.get(i).type() == DataType.INSTANT && columns.get(i).type() == DataType.INSTANT) {
        throw LadleException.usage(
            "The files hold instants for column "
                + columns.get(i).name()
                + ", and the session's zone is not known.",
            Remedy.DECLARE_ZONE);
      }
    }
  }

  private boolean readBatch(BatchReader reader, ExportFile file, List<Column> stored)
      throws IOException, SQLException {
    room.acquireUninterruptibly();
    ColumnBatch reused = spare.poll();
    ColumnBatch batch = reused == null ? new ColumnBatch(columns.size()) : reused;
    if (closed || !reader.read(batch)) {
      giveBack(batch);
      return false;
    }
    boolean huge = batch.bytes().size() > HUGE_BYTES;
    ready.add(new Background<>(() -> Optional.of(convert(new Part(batch, file), stored))));
    if (huge) {
      room.acquireUninterruptibly(depth);
      room.release(depth);
    }
    return true;
  }

  private Part convert(Part part, List<Column> stored) {
    try {
      Conversion.toTable(stored, columns, plan.types(), losses).apply(part.batch);
      for (int i = 0; i < targets.size(); i++) {
        targets.get(i).refuseSilentChanges(part.batch, i);
      }
      return part;
    } catch (BadValueException e) {
      throw e.in(part.file.placeOf(part.batch, e.row()), part.batch, columns);
    }
  }

  @Override
  public void close() {
    closed = true;
    room.release(2 * depth);
    reading.close();
  }
}
