package io.ladle.engine.state;

import java.util.Optional;

/** Where a window begins. */
final class Start {
  final Bound bound;

  /** The id of the caller's window that ended there. */
  final Optional<String> follows;

  Start(Bound bound, Optional<String> follows) {
    this.bound = bound;
    this.follows = follows;
  }

  static Start at(Bound bound) {
    return new Start(bound, Optional.empty());
  }
}
