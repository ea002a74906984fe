package io.ladle.engine.output;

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

  /** Makes the rows of all the closed writers visible, or none. */
  Report publish(long rows) throws IOException;

  /** Removes whatever was not published. Never fails, and may be called twice. */
  @Override
  void close();
}
