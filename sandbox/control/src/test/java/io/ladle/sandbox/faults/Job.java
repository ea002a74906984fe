package io.ladle.sandbox.faults;

import java.util.List;

/** A command line, and what its user may expect of the target. */
interface Job {
  /** Returns the tool and its flags, but for the connection and the run id. */
  List<String> command(Round round) throws Exception;

  /** Fails if a reader would now take for complete what is not. */
  void look() throws Exception;

  /** Fails unless the target is complete, with no row of the rounds so far lost or repeated. */
  void finished(Round round, Result result) throws Exception;

  /** Whether a run with no run id has published, and has already dropped its record of that. */
  default boolean isOver(Round round) throws Exception {
    return false;
  }

  /**
   * Answers the unknown outcome of a record, as {@code state show} prints it, by looking at the
   * table.
   */
  default boolean hasCommitted(String record) throws Exception {
    throw new AssertionError("only an export may leave an outcome to its user");
  }

  /** Whether another run follows the writer's last transaction. */
  default boolean needsClosing() {
    return true;
  }

  default void close() throws Exception {}
}
