package io.ladle.engine;

import java.util.ArrayList;
import java.util.List;

/** Stops a run from another thread, up to the moment when it starts to publish. */
public final class Cancellation {
  private final List<Runnable> actions = new ArrayList<>();
  private volatile boolean cancelled;
  private boolean publishing;

  /** Returns whether the run had got as far as a connection, and so may have something to undo. */
  public synchronized boolean cancel() {
    if (!cancelled && !publishing) {
      cancelled = true;
      actions.forEach(Runnable::run);
    }
    return !actions.isEmpty();
  }

  /** Registers a way to wake a thread that is blocked on the database. */
  public synchronized void onCancel(Runnable action) {
    if (cancelled) {
      action.run();
    } else {
      actions.add(action);
    }
  }

  public boolean isCancelled() {
    return cancelled;
  }

  public void throwIfCancelled() {
    if (cancelled) {
      throw new LadleException(
          LadleException.Kind.RETRYABLE, "The run was stopped. Nothing was changed.", null, null);
    }
  }

  /** From here on the run goes to its end: half a publish is worse than a late exit. */
  public synchronized void startPublishing() {
    throwIfCancelled();
    publishing = true;
  }
}
