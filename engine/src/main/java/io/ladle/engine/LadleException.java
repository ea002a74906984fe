package io.ladle.engine;

import java.io.IOException;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** An expected failure. Its message names the cause in words that an operator can act on. */
public final class LadleException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** What the caller should do next. */
  public enum Kind {
    /** The request is wrong, and will fail again as it stands. */
    USAGE,
    /** A value cannot be moved exactly. */
    DATA,
    /** The database or the file system failed; the same request may work later. */
    RETRYABLE,
    /** The result may or may not have been published. Look before repeating the run. */
    UNKNOWN_OUTCOME,
    /** A known part of the result is published, and repeating the run would repeat it. */
    PARTLY_DONE;

    public boolean mayHaveChangedData() {
      return this == UNKNOWN_OUTCOME || this == PARTLY_DONE;
    }
  }

  private final Kind kind;
  private final @Nullable Remedy remedy;

  public LadleException(
      Kind kind, String message, @Nullable Remedy remedy, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
    this.remedy = remedy;
  }

  public static LadleException usage(String message) {
    return new LadleException(Kind.USAGE, message, null, null);
  }

  public static LadleException usage(String message, Remedy remedy) {
    return new LadleException(Kind.USAGE, message, remedy, null);
  }

  public static LadleException data(String message, @Nullable Remedy remedy) {
    return new LadleException(Kind.DATA, message, remedy, null);
  }

  /** Describes a failure of the file system; {@code attempt} reads like "Cannot write /a/b". */
  public static LadleException of(String attempt, IOException cause) {
    return new LadleException(Kind.RETRYABLE, attempt + ": " + firstLine(cause), null, cause);
  }

  /** Returns the first line of a message: servers append stack traces and SQL to theirs. */
  public static String firstLine(Throwable failure) {
    String message = StringUtils.defaultIfBlank(failure.getMessage(), failure.toString());
    return StringUtils.substringBefore(message.trim(), "\n").trim();
  }

  public Kind kind() {
    return kind;
  }

  public Optional<Remedy> remedy() {
    return Optional.ofNullable(remedy);
  }
}
