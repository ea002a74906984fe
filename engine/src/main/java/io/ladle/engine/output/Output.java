package io.ladle.engine.output;

import io.ladle.engine.Cancellation;
import io.ladle.engine.Report;
import io.ladle.engine.batch.BatchWriter;
import java.io.IOException;

/** Where the rows of one imported table go. None is visible before {@link #publish}. */
public interface Output extends AutoCloseable {
  /** False if an earlier attempt has published the rows already. */
  default boolean wantsRows() {
    return true;
  }

  /**
   * Starts the writer with this number. It takes batches of the source's columns, and may change
   * them. Any thread may call it.
   */
  BatchWriter newWriter(int index) throws IOException;

  /**
   * Validates and merges the rows of the closed writers, with nothing visible yet. {@link #publish}
   * does so if this was not called, and cannot be stopped.
   */
  void prepare(long rows, Cancellation cancellation) throws IOException;

  /** Makes the rows of all the closed writers visible, or none. */
  Report publish(long rows) throws IOException;

  /**
   * Removes whatever was not published, and may be called twice. It fails only if published rows
   * stay on record as those of a run that died.
   */
  @Override
  void close();
}
