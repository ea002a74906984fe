package io.ladle.engine.fs;

import io.ladle.engine.LadleException;
import java.io.IOException;
import org.apache.commons.lang3.StringUtils;

/**
 * A run's last step, which says that it is about to report its success. Without it the next run
 * takes this one for dead, so this one must not report a plain success either.
 */
public final class Acknowledgement {
  /** A step that is harmless to repeat. */
  public interface Step {
    void take() throws IOException;
  }

  private Acknowledgement() {}

  /** Tries twice, since a step that has failed may only have lost its answer. */
  public static void record(Step step) throws IOException {
    try {
      step.take();
    } catch (IOException first) {
      step.take();
    }
  }

  /** {@code done} says where the rows are, and {@code rerun} what a dead run's successor does. */
  public static LadleException failure(String done, String rerun, IOException cause) {
    return new LadleException(
        LadleException.Kind.UNKNOWN_OUTCOME,
        String.format(
            "%s, but the run's end cannot be recorded: %s. While it counts as unfinished, %s.",
            done, StringUtils.removeEnd(LadleException.firstLine(cause), "."), rerun),
        null,
        cause);
  }
}
