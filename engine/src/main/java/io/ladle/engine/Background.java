package io.ladle.engine;

import java.io.IOException;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Work that overlaps the caller's, such as loading Hadoop while the database logs in. */
public final class Background<T> implements AutoCloseable {
  /** Work that may fail as a transfer does. */
  public interface Work<T> {
    T call() throws IOException, SQLException;
  }

  private final CompletableFuture<T> result;

  public Background(Work<T> work) {
    result = CompletableFuture.supplyAsync(() -> call(work), Background::start);
  }

  private static <T> T call(Work<T> work) {
    try {
      return work.call();
    } catch (IOException | SQLException e) {
      throw new CompletionException(e);
    }
  }

  private static void start(Runnable work) {
    Thread thread = new Thread(work, "ladle");
    thread.setDaemon(true);
    thread.start();
  }

  /** Waits for the result, and throws what the work threw. */
  public T get() throws IOException, SQLException {
    try {
      return result.join();
    } catch (CompletionException e) {
      return ExceptionUtils.rethrow(e.getCause());
    }
  }

  /** Waits for at most so long, and returns whether the work has ended. */
  public boolean endsWithin(long millis) {
    try {
      return result.handle((value, failure) -> true).get(millis, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    } catch (ExecutionException | TimeoutException e) {
      return false;
    }
  }

  /** Waits for the work to end, however it ends. */
  @Override
  public void close() {
    result.handle((value, failure) -> failure).join();
  }
}
