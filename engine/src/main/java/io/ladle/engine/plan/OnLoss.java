package io.ladle.engine.plan;

/** What to do with a value that its destination cannot hold exactly. */
public enum OnLoss {
  FAIL,
  /** Write the nearest thing, and count it. */
  ALLOW
}
