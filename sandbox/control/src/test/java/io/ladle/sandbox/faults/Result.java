package io.ladle.sandbox.faults;

/** What the caller of a run learns. */
record Result(int status, String out, String err) {
  static final int UNEXPECTED = 1;
  static final int USAGE = 2;
  static final int UNKNOWN = 5;

  /** A run that is killed tells nothing. */
  static final Result KILLED = new Result(137, "", "");

  /** A run that turns out to have succeeded. */
  static final Result SILENT = new Result(0, "", "");

  /** Whether the run has said that it succeeded, or that it changed nothing. */
  boolean isCertain() {
    return status < UNKNOWN;
  }

  @Override
  public String toString() {
    return "exit " + status + (status == 0 ? "" : " " + err.strip());
  }
}
