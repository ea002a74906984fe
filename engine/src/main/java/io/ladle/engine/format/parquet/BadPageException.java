package io.ladle.engine.format.parquet;

/** A page is damaged in a way that a user can be told of, unlike the library's own failures. */
final class BadPageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  BadPageException(String how) {
    super(how);
  }

  BadPageException(String how, Throwable cause) {
    super(how, cause);
  }
}
