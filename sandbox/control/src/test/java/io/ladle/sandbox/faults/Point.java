package io.ladle.sandbox.faults;

import java.util.Locale;

/** Where a fault strikes: just before or just after the run's n-th event of a kind. */
record Point(Event event, int number, boolean after) {
  static final Point NEVER = new Point(Event.STEP, 0, false);

  enum Event {
    /** A call that changes a file, or a commit. */
    STEP,
    /** A step that writes a staged data file. */
    STAGING,
    COMMIT,
    /** Anything sent to the database. */
    REQUEST,
    /** A piece of a long answer, of which the run has already had some. */
    ROWS
  }

  @Override
  public String toString() {
    return ((after ? "after " : "before ") + event + " " + number).toLowerCase(Locale.ROOT);
  }
}
