package io.ladle.action;

/** What the executor, in the Oozie server, and the main class, in the launcher, agree on. */
public final class LauncherContract {
  public static final String MAIN_CLASS = "io.ladle.launcher.LadleMain";

  /**
   * The action property that holds the command line: each word URL-encoded and ended by a comma,
   * since Hadoop's configuration trims values, drops empty ones and expands variables in them.
   */
  public static final String COMMAND_LINE = "ladle.action.command-line";

  /** The action property that is true when the node has typed elements rather than arguments. */
  public static final String TYPED_ELEMENTS = "ladle.action.typed-elements";

  /** The action property that names the workflow's run, alike in all its retries and reruns. */
  public static final String RUN = "ladle.action.run";

  /** The action property that holds the path of the workflow's application. */
  public static final String APPLICATION = "ladle.action.application";

  /** Opens the message of a failure that must not be retried. */
  public static final String NO_RETRY = "Do not simply retry: ";

  private LauncherContract() {}
}
