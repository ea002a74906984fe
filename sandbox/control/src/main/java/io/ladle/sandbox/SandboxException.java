package io.ladle.sandbox;

/** A failure whose message is all that the user needs. */
final class SandboxException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  SandboxException(String message) {
    super(message);
  }
}
