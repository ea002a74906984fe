package io.ladle.cli;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import java.util.function.Function;

/** A command that failed, in words that are safe to show: they hold no password. */
public final class CommandFailure extends Exception {
  private static final long serialVersionUID = 1L;

  private final int exitStatus;
  private final String remedy;

  private CommandFailure(int exitStatus, String cause, String remedy) {
    // The original exception may quote a password, so it is not attached.
    super(cause, null, false, false);
    this.exitStatus = exitStatus;
    this.remedy = remedy;
  }

  static CommandFailure of(Throwable failure, Secrets secrets, Function<Remedy, String> wording) {
    if (failure instanceof LadleException) {
      LadleException expected = (LadleException) failure;
      String cause = secrets.hideIn(String.valueOf(expected.getMessage()));
      return new CommandFailure(
          statusOf(expected.kind()),
          cause.matches("(?s).*[.?]") ? cause : cause + ".",
          expected.remedy().map(wording).orElse(""));
    }
    if (failure instanceof OutOfMemoryError) {
      return new CommandFailure(1, "Out of memory.", wording.apply(Remedy.RAISE_HEAP));
    }
    return new CommandFailure(
        1, secrets.hideIn("Unexpected failure: " + failure), "Add --verbose to see where.");
  }

  private static int statusOf(LadleException.Kind kind) {
    switch (kind) {
      case USAGE:
        return 2;
      case DATA:
        return 3;
      case RETRYABLE:
        return 4;
      case UNKNOWN_OUTCOME:
        return 5;
      case PARTLY_DONE:
        return 6;
    }
    throw new AssertionError(kind);
  }

  public int exitStatus() {
    return exitStatus;
  }

  /** Whether running the command again could repeat rows. */
  public boolean mayHaveChangedData() {
    return exitStatus >= statusOf(LadleException.Kind.UNKNOWN_OUTCOME);
  }

  public String cause() {
    return String.valueOf(getMessage());
  }

  /** Empty where the cause says it all. */
  public String remedy() {
    return remedy;
  }
}
