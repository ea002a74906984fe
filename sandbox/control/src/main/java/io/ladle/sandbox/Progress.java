package io.ladle.sandbox;

import java.util.Locale;

/** Tells the user on standard error what is going on, with the seconds since the command began. */
final class Progress {
  private static final long START = System.nanoTime();

  private Progress() {}

  static void say(String message) {
    System.err.printf(Locale.ROOT, "[%5.1fs] %s%n", (System.nanoTime() - START) / 1e9, message);
  }
}
