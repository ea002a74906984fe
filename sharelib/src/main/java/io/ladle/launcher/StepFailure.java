package io.ladle.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.action.LauncherContract;
import io.ladle.cli.CommandFailure;
import io.ladle.cli.Option;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;

/** A failure as {@code wf:errorMessage} shows it: cause and remedy, in what Oozie keeps. */
public final class StepFailure extends Exception {
  private static final long serialVersionUID = 1L;

  /** Oozie cuts off the rest, and some of its databases count bytes. */
  static final int LONGEST_MESSAGE = 500;

  StepFailure(CommandFailure failure, boolean typedElements) {
    super(message(failure, typedElements), null, false, false);
  }

  private static String message(CommandFailure failure, boolean typedElements) {
    UnaryOperator<String> spell = typedElements ? StepFailure::asElements : text -> text;
    String prefix = failure.mayHaveChangedData() ? LauncherContract.NO_RETRY : "";
    String cause = prefix + spell.apply(failure.cause());
    String remedy = " " + spell.apply(failure.remedy());
    String message = (cause + remedy).trim();
    // A long cause loses its middle, where the paths and the quoted SQL are.
    for (int room = LONGEST_MESSAGE; message.getBytes(UTF_8).length > LONGEST_MESSAGE; room--) {
      message = (StringUtils.abbreviateMiddle(cause, "...", room) + remedy).trim();
    }
    return message;
  }

  private static String asElements(String text) {
    String spelled = text;
    for (Option option : Option.values()) {
      // The state tool's flags are typed in a shell.
      if (option.group() != Option.Group.OUTCOME) {
        spelled = spelled.replaceAll(option + "(?![\\w-])", "<" + option.word() + ">");
      }
    }
    return spelled;
  }
}
