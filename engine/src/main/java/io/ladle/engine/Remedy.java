package io.ladle.engine;

/** What fixes a failure. The engine names it; each front end words it in its own options. */
public enum Remedy {
  ADD_DRIVER,
  CHECK_ADDRESS,
  CHECK_LOGIN,
  CHECK_TABLE,
  APPEND_OR_REPLACE,
  PROTECT_DELIMITERS,
  ESCAPE_QUOTES,
  CHOOSE_NULL_TEXT,
  DECLARE_NULL_TEXT,
  DECLARE_DELIMITERS,
  DECLARE_HEADER,
  LEAVE_OUT_OR_CAST,
  CORRECT_INPUT,
  ACCEPT_LOSS,
  RAISE_HEAP
}
