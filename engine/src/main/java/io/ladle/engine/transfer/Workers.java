package io.ladle.engine.transfer;

import io.ladle.engine.Background;
import io.ladle.engine.db.Session;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Runs tasks on threads of this JVM, which share a limited number of connections. */
final class Workers implements AutoCloseable {
  /** Work on a connection that no other task uses meanwhile. */
  interface Task {
    void run(Connection connection) throws IOException, SQLException;
  }

  private final Run run;
  private final int limit;
  private final Queue<Session> idle = new ConcurrentLinkedQueue<>();

  Workers(Run run, int limit) {
    this.run = run;
    this.limit = limit;
  }

  static Task inTurn(List<Task> tasks) {
    return connection -> {
      for (Task task : tasks) {
        task.run(connection);
      }
    };
  }

  /** Returns once every task has ended. The first failure cancels the others, and is thrown. */
  void runAll(List<Task> tasks) throws IOException, SQLException {
    Queue<Task> waiting = new ConcurrentLinkedQueue<>(tasks);
    AtomicReference<@Nullable Throwable> first = new AtomicReference<>();
    List<Background<Boolean>> threads = new ArrayList<>();
    for (int i = 0; i < Math.min(limit, tasks.size()); i++) {
      threads.add(new Background<>(() -> work(waiting, first)));
    }
    threads.forEach(Background::close);
    Throwable failure = first.get();
    if (failure != null) {
      ExceptionUtils.<Void>rethrow(failure);
    }
  }

  private boolean work(Queue<Task> waiting, AtomicReference<@Nullable Throwable> first) {
    Session session = idle.poll();
    try {
      session = session == null ? run.database.connect() : session;
      for (Task task; (task = waiting.poll()) != null; ) {
        run.cancellation.throwIfCancelled();
        task.run(session.connection());
        // An open transaction would keep the table locked against changes of its definition.
        session.connection().rollback();
      }
      return true;
    } catch (IOException | SQLException | RuntimeException | Error e) {
      first.compareAndSet(null, e);
      run.cancellation.cancel();
      return false;
    } finally {
      if (session != null) {
        idle.add(session);
      }
    }
  }

  @Override
  public void close() {
    idle.forEach(Session::close);
  }
}
