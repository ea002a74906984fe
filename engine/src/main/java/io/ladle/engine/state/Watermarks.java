package io.ladle.engine.state;

import io.ladle.engine.Digest;
import io.ladle.engine.fs.Document;
import io.ladle.engine.state.StateStore.Shelf;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** Sets, shows and removes watermarks from outside an import. */
public final class Watermarks {
  /** The key of the value from which the next import starts. */
  public static final String VALUE = "last-value";

  /** The key under which a window has its watermark's name. Its own name is its run's. */
  public static final String OWNER = "watermark";

  /** The key that says where windows have been merged; {@link #ANYWHERE} if that is not known. */
  public static final String BASE = "base";

  static final String ANYWHERE = "*";

  private final StateStore store;

  public Watermarks(StateStore store) {
    this.store = store;
  }

  public Optional<String> valueOf(String name) throws IOException {
    return store.read(Shelf.WATERMARKS, Digest.of(name)).get(VALUE);
  }

  /**
   * Forgets all that a watermark has done, and makes it start from a value or from the beginning.
   * {@code hasBase} says that another tool has already loaded the rows before that value.
   */
  public void start(String name, Optional<String> value, boolean hasBase) throws IOException {
    try (StateFile file = lock(name)) {
      forgetWindows(name);
      Document record = new Document().set(StateStore.NAME, name);
      value.ifPresent(text -> record.set(VALUE, text));
      // A node's own first value has been used, and must not win over this one.
      file.read().get("given").ifPresent(given -> record.set("given", given));
      file.write(hasBase && value.isPresent() ? record.set(BASE, ANYWHERE) : record);
    }
  }

  public void delete(String name) throws IOException {
    try (StateFile file = lock(name)) {
      forgetWindows(name);
      file.delete();
    }
  }

  StateFile lock(String name) throws IOException {
    return store.lock(Shelf.WATERMARKS, Digest.of(name), "the watermark " + name);
  }

  private void forgetWindows(String name) throws IOException {
    for (Map.Entry<String, Document> window : store.list(Shelf.WINDOWS).entrySet()) {
      if (window.getValue().get(OWNER).equals(Optional.of(name))) {
        try (StateFile file = store.lock(Shelf.WINDOWS, window.getKey(), "a window of " + name)) {
          file.delete();
        }
      }
    }
  }
}
