package io.ladle.cli;

import java.io.PrintStream;
import java.util.Collections;
import java.util.Map;

/** Where a command runs: a shell, or a workflow's launcher. */
public final class Surroundings {
  private final boolean workflow;
  private final Map<String, String> environment;
  private final PrintStream results;
  private final PrintStream messages;

  private Surroundings(
      boolean workflow,
      Map<String, String> environment,
      PrintStream results,
      PrintStream messages) {
    this.workflow = workflow;
    this.environment = environment;
    this.results = results;
    this.messages = messages;
  }

  public static Surroundings shell(
      Map<String, String> environment, PrintStream out, PrintStream err) {
    return new Surroundings(false, environment, out, err);
  }

  /** A launcher prints its whole environment, so no password is taken from there. */
  public static Surroundings workflow(PrintStream log) {
    return new Surroundings(true, Collections.emptyMap(), log, log);
  }

  boolean isWorkflow() {
    return workflow;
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
