package io.ladle.engine.transfer;

import io.ladle.engine.Background;
import io.ladle.engine.db.Session;
import io.ladle.engine.db.SqlErrors;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Runs a queue of tasks on threads of this JVM, each with a connection. */
final class Workers {
  private static final int MOST_REDOS = 10;

  /** Work on a connection that no other task uses meanwhile. */
  interface Task {
    void run(Connection connection) throws IOException, SQLException;
  }

  /** A lost connection that only a whole new read can make up for. */
  static final class ReadLost extends SQLException {
    private static final long serialVersionUID = 1L;

    ReadLost(String reason) {
      super(reason, "08006");
    }
  }

  private final Run run;
  private final Connections connections;
  private final Deque<Task> waiting;
  private final AtomicInteger redosLeft;
  private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();

  /** With {@code redo}, a task whose connection is lost runs again on another. */
  Workers(Run run, Connections connections, List<Task> tasks, boolean redo) {
    this.run = run;
    this.connections = connections;
    waiting = new ConcurrentLinkedDeque<>(tasks);
    redosLeft = new AtomicInteger(redo ? MOST_REDOS + tasks.size() / 4 : 0);
  }

  /** Returns once every task has ended. The first failure stops the others, and is thrown. */
  void run(int threads) throws IOException, SQLException {
    // A task may come back after the threads that could take it have ended.
    while (!waiting.isEmpty() && failure.get() == null) {
      List<Background<Boolean>> working = new ArrayList<>();
      for (int i = Math.min(threads, waiting.size()); i > 0; i--) {
        working.add(new Background<>(this::work));
      }
      boolean anyConnection = false;
      for (Background<Boolean> thread : working) {
        anyConnection |= thread.get();
      }
      if (!anyConnection) {
        failure.compareAndSet(
            null, new ReadLost("Every connection that held the snapshot was lost"));
      }
    }
    Throwable first = failure.get();
    if (first != null) {
      ExceptionUtils.<Void>rethrow(first);
    }
  }

  /** Returns whether it ever had a connection. */
  private boolean work() {
    boolean connected = false;
    try {
      for (Task task; failure.get() == null && (task = waiting.poll()) != null; ) {
        run.cancellation.throwIfCancelled();
        Optional<Session> session = connections.take();
        if (!session.isPresent()) {
          waiting.addFirst(task);
          break;
        }
        connected = true;
        attempt(task, session.get());
      }
    } catch (IOException | SQLException | RuntimeException | Error e) {
      failure.compareAndSet(null, e);
      // A cancellation breaks them itself, once it has stopped their statements.
      if (!run.cancellation.isCancelled()) {
        connections.abort();
      }
    }
    return connected;
  }

  private void attempt(Task task, Session session) throws IOException, SQLException {
    try {
      task.run(session.connection());
    } catch (SQLException e) {
      if (e instanceof ReadLost || !SqlErrors.isDropped(e) || redosLeft.getAndDecrement() <= 0) {
        throw e;
      }
      session.close();
      waiting.addFirst(task);
      run.progress.note("A connection was lost, and its chunk was read again.");
      return;
    }
    connections.giveBack(session);
  }
}
