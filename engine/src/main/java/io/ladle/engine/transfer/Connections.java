package io.ladle.engine.transfer;

import io.ladle.engine.Background;
import io.ladle.engine.LadleException;
import io.ladle.engine.db.Session;
import io.ladle.engine.db.Snapshots;
import io.ladle.engine.db.Snapshots.Snapshot;
import io.ladle.engine.db.Source;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The connections of one attempt at an import, and the snapshot that they hold, if any. */
final class Connections implements AutoCloseable {
  private final Run run;
  private final Queue<Session> all = new ConcurrentLinkedQueue<>();
  private final Queue<Session> idle = new ConcurrentLinkedQueue<>();
  private volatile @Nullable Snapshot snapshot;

  Connections(Run run) {
    this.run = run;
  }

  /** Returns nothing if every connection that holds the snapshot is busy or lost. */
  Optional<Session> take() throws SQLException {
    Session session = idle.poll();
    Snapshot held = snapshot;
    if (session != null || (held != null && !held.admitsMore())) {
      return Optional.ofNullable(session);
    }
    if (held == null) {
      return Optional.of(open());
    }
    try {
      session = open();
      held.admit(session.connection());
      return Optional.of(session);
    } catch (SQLException | LadleException e) {
      // The others may still finish the work.
      Optional.ofNullable(session).ifPresent(Session::close);
      return Optional.empty();
    }
  }

  void giveBack(Session session) {
    try {
      if (snapshot == null) {
        // An open transaction would keep the table locked against changes of its definition.
        session.connection().rollback();
      }
      idle.add(session);
    } catch (SQLException e) {
      session.close();
      run.progress.note("A connection was lost after its work was done.");
    }
  }

  private Session open() throws SQLException {
    Session session = run.database.connect();
    all.add(session);
    return session;
  }

  /** Puts up to {@code count} readers at one moment, and returns how many there are. */
  int share(int count, List<Source> sources)
      throws IOException, SQLException, Snapshots.Unavailable {
    Session coordinator = take().orElseThrow(IllegalStateException::new);
    try {
      List<Session> readers = readers(count);
      if (readers.isEmpty()) {
        idle.add(coordinator);
        throw new Snapshots.Unavailable("the database gave no second connection");
      }
      snapshot =
          run.dialect
              .snapshots()
              .share(
                  coordinator.connection(),
                  readers.stream().map(Session::connection).collect(Collectors.toList()),
                  sources);
      return readers.size();
    } catch (Snapshots.Unavailable e) {
      if (!idle.contains(coordinator)) {
        coordinator.close();
      }
      throw e;
    }
  }

  /** Leaves just the returned ones idle: as many as the database will give. */
  private List<Session> readers(int count) throws IOException {
    List<Background<Session>> opening = new ArrayList<>();
    while (idle.size() + opening.size() < count) {
      opening.add(new Background<>(this::open));
    }
    for (Background<Session> session : opening) {
      try {
        idle.add(session.get());
      } catch (SQLException | LadleException e) {
        run.progress.note(
            "The database gave fewer connections than were asked for. " + e.getMessage());
      }
    }
    while (idle.size() > count) {
      idle.remove().close();
    }
    return new ArrayList<>(idle);
  }

  /** Wakes the threads that are reading. */
  void abort() {
    all.forEach(Session::abort);
  }

  @Override
  public void close() {
    all.forEach(Session::close);
  }
}
