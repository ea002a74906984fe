package io.ladle.sandbox.faults;

/** The commands of a trial. All the attempts of one round have the same command line. */
enum Round {
  /** Makes what the fault must not harm. */
  EARLIER,
  STRUCK,
  /** Other rows for the same target, where a second run of the struck command would add its own. */
  RIVAL,
  /** Takes the rest, once the writer has stopped. */
  CLOSING
}
