package io.ladle.engine.state;

import io.ladle.engine.plan.Increment;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The latest windows of all the callers that load one source. A caller brings back only a value,
 * and finds here which of the rows with that value it has.
 */
final class CallerWindows {
  private static final int MOST_WINDOWS = 1000;
  private static final long MOST_HASHES = 10L * TakenRows.MOST_REMEMBERED;

  private final StateStore store;
  private final LoadIdentity load;

  CallerWindows(StateStore store, LoadIdentity load) {
    this.store = store;
    this.load = load;
  }

  /** Returns nothing if no window that may be this caller's has the value. */
  Optional<Start> start(Optional<String> value, Check check) throws IOException, SQLException {
    if (load.keeper != Increment.Keeper.CALLER || !value.isPresent()) {
      return Optional.empty();
    }
    List<CallerWindow> all =
        CallerWindow.readAll(store.read(StateStore.Shelf.WINDOWS, load.sourceId));
    return new Predecessors(all, load, value.get()).start(check);
  }

  /** Each caller keeps this window and the one before, whose owner may turn out to be another. */
  void keep(Window window) throws IOException {
    if (load.keeper != Increment.Keeper.CALLER || !window.to.taken().isPresent()) {
      return;
    }
    String id = CallerWindow.idOf(load.selection, window.destination);
    try (StateFile file = store.await(StateStore.Shelf.WINDOWS, load.sourceId)) {
      List<CallerWindow> all = CallerWindow.readAll(file.read());
      Optional<String> follows = window.follows.filter(other -> !other.equals(id));
      Set<String> outdated = new HashSet<>(Collections.singleton(id));
      for (CallerWindow other : all) {
        if (follows.equals(Optional.of(other.id()))) {
          other.window.follows.ifPresent(outdated::add);
        }
      }
      all.removeIf(other -> outdated.contains(other.id()));
      for (CallerWindow other : all) {
        other.window.follows = other.window.follows.filter(any -> !outdated.contains(any));
      }
      all.add(
          CallerWindow.of(load, new Start(window.from, follows), window.to, window.destination));
      long hashes = all.stream().mapToLong(CallerWindow::hashes).sum();
      while (all.size() > MOST_WINDOWS || hashes > MOST_HASHES) {
        hashes -= all.remove(0).hashes();
      }
      file.write(CallerWindow.writeAll(all).set(StateStore.NAME, load.source));
    }
  }
}
