package io.ladle.action;

/** What the executors, in the Oozie server, and the main class, in the launcher, agree on. */
public final class LauncherContract {
  public static final String MAIN_CLASS = "io.ladle.launcher.LadleMain";

  /**
   * Names the secret, among the launcher's credentials, that holds the node's words in UTF-8, each
   * ended by NUL. A configuration would show a password among them, and trim and expand the rest.
   */
  public static final String WORDS = "ladle.action.words";

  /** The action property that says what those words are: one of the four constants below. */
  public static final String FORM = "ladle.action.form";

  public static final String LADLE_ELEMENTS = "ladle-elements";
  public static final String LADLE_ARGUMENTS = "ladle-arguments";
  public static final String SQOOP_ARGUMENTS = "sqoop-arguments";

  /** The one word is the text of a {@code <command>}. */
  public static final String SQOOP_COMMAND = "sqoop-command";

  /** The action property that names the node's run, alike in all its retries and reruns. */
  public static final String RUN = "ladle.action.run";

  /** The action property that holds the path of the workflow's application. */
  public static final String APPLICATION = "ladle.action.application";

  /** Opens the message of a failure that must not be retried. */
  public static final String NO_RETRY = "Do not simply retry: ";

  private LauncherContract() {}
}
