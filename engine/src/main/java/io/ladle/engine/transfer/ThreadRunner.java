package io.ladle.engine.transfer;

import io.ladle.engine.Cancellation;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Runs tasks side by side in this JVM. */
final class ThreadRunner {
  /** One split's work. */
  interface Task {
    void run(int index) throws IOException, SQLException;
  }

  private ThreadRunner() {}

  /** Returns once every task has ended. The first failure cancels the others, and is thrown. */
  static void run(int count, Task task, Cancellation cancellation)
      throws IOException, SQLException {
    AtomicReference<@Nullable Throwable> first = new AtomicReference<>();
    List<Background<Integer>> running = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int index = i;
      running.add(
          new Background<>(
              () -> {
                try {
                  task.run(index);
                } catch (IOException | SQLException | RuntimeException | Error e) {
                  first.compareAndSet(null, e);
                  cancellation.cancel();
                }
                return index;
              }));
    }
    running.forEach(Background::close);
    Throwable failure = first.get();
    if (failure != null) {
      ExceptionUtils.<Void>rethrow(failure);
    }
  }
}
