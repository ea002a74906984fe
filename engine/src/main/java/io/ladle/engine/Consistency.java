package io.ladle.engine;

/** Which moments of a changing source an import's rows show. */
public enum Consistency {
  /** All of them show the same one. */
  SNAPSHOT,
  /** Each table was read by one statement, at a moment of its own. */
  PER_TABLE,
  /** Each chunk was read at a moment of its own. */
  NONE
}
