package io.ladle.cli;

import java.io.PrintStream;
import java.util.Collections;
import java.util.Map;
import java.util.function.BinaryOperator;

/** Where a command runs: a shell, or a workflow's launcher. */
public final class Surroundings {
  private enum Place {
    SHELL,
    LADLE_NODE,
    SQOOP_NODE
  }

  private final Place place;
  private final Map<String, String> environment;
  private final PrintStream results;
  private final PrintStream messages;
  private final BinaryOperator<String> localFiles;

  private Surroundings(
      Place place,
      Map<String, String> environment,
      PrintStream results,
      PrintStream messages,
      BinaryOperator<String> localFiles) {
    this.localFiles = localFiles;
    this.place = place;
    this.environment = environment;
    this.results = results;
    this.messages = messages;
  }

  public static Surroundings shell(
      Map<String, String> environment, PrintStream out, PrintStream err) {
    return new Surroundings(Place.SHELL, environment, out, err, LocalFiles::text);
  }

  /** A launcher prints its whole environment, so no password is taken from there. */
  public static Surroundings ladleNode(PrintStream log) {
    return new Surroundings(Place.LADLE_NODE, Collections.emptyMap(), log, log, LocalFiles::text);
  }

  public static Surroundings sqoopNode(PrintStream log) {
    return new Surroundings(Place.SQOOP_NODE, Collections.emptyMap(), log, log, LocalFiles::text);
  }

  /** Returns these, with another way to {@link #localText}. */
  Surroundings withLocalFiles(BinaryOperator<String> files) {
    return new Surroundings(place, environment, results, messages, files);
  }

  /** Reads a small file of the working directory. {@code role} reads like "options file". */
  String localText(String file, String role) {
    return localFiles.apply(file, role);
  }

  boolean isWorkflow() {
    return place != Place.SHELL;
  }

  boolean isSqoopNode() {
    return place == Place.SQOOP_NODE;
  }

  /** A {@code <sqoop>} node was written for Sqoop, and must run with the password that it has. */
  boolean refusesClearPasswords() {
    return place == Place.LADLE_NODE;
  }

  Map<String, String> environment() {
    return environment;
  }

  PrintStream results() {
    return results;
  }

  PrintStream messages() {
    return messages;
  }
}
