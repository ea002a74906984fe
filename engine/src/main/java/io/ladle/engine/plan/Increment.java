package io.ladle.engine.plan;

import com.google.auto.value.AutoValue;
import java.util.Optional;

/** Limits an import to the rows that came after an earlier one. */
@AutoValue
public abstract class Increment {
  /** What the check column says of a row. */
  public enum Mode {
    /** When it was added. Rows do not change. */
    APPEND,
    /** When it last changed. */
    LAST_MODIFIED
  }

  /** Who keeps the value from which the next import starts. */
  public enum Keeper {
    /** The caller, who gives it each time. No value means the beginning. */
    CALLER,
    /** A saved job. A value that is given overrides the watermark. */
    JOB,
    /** A watermark that the user named. A value that is given counts once. */
    NAMED,
    /** As {@link #NAMED}, but nobody chose the name, so it must never serve two loads. */
    NODE
  }

  public static Increment of(Mode mode, String checkColumn, Optional<String> lastValue) {
    return new AutoValue_Increment(mode, checkColumn, lastValue, Keeper.CALLER, "");
  }

  public final Increment keptBy(Keeper keeper, String watermark) {
    return new AutoValue_Increment(mode(), checkColumn(), lastValue(), keeper, watermark);
  }

  public abstract Mode mode();

  public abstract String checkColumn();

  /** As the user typed it. */
  public abstract Optional<String> lastValue();

  public abstract Keeper keeper();

  /** The watermark's name; empty for {@link Keeper#CALLER}. */
  public abstract String watermark();
}
