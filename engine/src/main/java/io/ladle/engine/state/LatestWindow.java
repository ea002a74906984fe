package io.ladle.engine.state;

import io.ladle.engine.LadleException;
import io.ladle.engine.fs.Document;
import io.ladle.engine.plan.Increment;
import java.io.IOException;
import java.util.Optional;

/**
 * The ends of the last window that any caller took from a source. A caller whose directories have
 * nothing in common has no record of its own, and finds here which rows its last value covers.
 */
final class LatestWindow {
  private final StateStore store;
  private final LoadIdentity load;

  LatestWindow(StateStore store, LoadIdentity load) {
    this.store = store;
    this.load = load;
  }

  Bound boundAt(Optional<String> value) throws IOException {
    if (load.keeper == Increment.Keeper.CALLER && value.isPresent()) {
      Document record = store.read(StateStore.Shelf.WINDOWS, load.source);
      for (String end : new String[] {"to", "from"}) {
        if (record.get(end).equals(value)) {
          return Bound.read(record, end);
        }
      }
    }
    return Bound.of(value, Optional.empty());
  }

  void keep(Window window) throws IOException {
    if (load.keeper != Increment.Keeper.CALLER || !window.to.taken().isPresent()) {
      return;
    }
    try (StateFile file = store.lock(StateStore.Shelf.WINDOWS, load.source, load.name)) {
      Document record = new Document().set(Watermarks.OWNER, load.name);
      window.from.write(record, "from");
      window.to.write(record, "to");
      file.write(record);
    } catch (LadleException e) {
      // Another caller is writing a window that is just as late.
    }
  }
}
