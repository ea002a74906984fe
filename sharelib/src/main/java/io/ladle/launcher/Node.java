package io.ladle.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.action.LauncherContract;
import io.ladle.cli.Command;
import io.ladle.cli.SqoopCommand;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.UserGroupInformation;

/** What the executor, Ladle's or the stock one for Sqoop, has told the launcher of its node. */
final class Node {
  private static final String STOCK_ARGUMENTS = "oozie.sqoop.args.";

  private final String form;
  private final boolean hasLadlesExecutor;
  private final boolean splitsLikeShell;
  private final List<String> words;

  /** Moves the node's words out of the configuration, and puts the names of its run in. */
  Node(Configuration action, String[] arguments) throws IOException {
    hasLadlesExecutor = action.get(LauncherContract.FORM) != null;
    splitsLikeShell = action.getBoolean(SqoopCommand.SHELL_SPLITTER, false);
    String id = action.get("oozie.action.id", "");
    if (hasLadlesExecutor) {
      form = action.get(LauncherContract.FORM);
      words = isSqoop() ? expanded(wordsInCredentials(), action) : wordsInCredentials();
      action.setIfUnset(Command.RUN_ID, action.get(LauncherContract.RUN));
    } else {
      boolean cutAtSpaces = arguments.length == 0 && !splitsLikeShell;
      form = cutAtSpaces ? LauncherContract.SQOOP_COMMAND : LauncherContract.SQOOP_ARGUMENTS;
      words = takeStockArguments(action);
      // A digest of the name that Ladle's executor gives the run.
      action.setIfUnset(Command.RUN_ID, action.get("oozie.child.mapreduce.job.tags", id));
    }
    // As in Sqoop, the workflow of a <sqoop> node keeps the last value.
    if (!isSqoop()) {
      String name = StringUtils.substringAfterLast(id, "@");
      action.set(Command.NODE, action.get(LauncherContract.APPLICATION) + "@" + name);
    }
  }

  private static List<String> wordsInCredentials() throws IOException {
    byte[] encoded =
        UserGroupInformation.getCurrentUser()
            .getCredentials()
            .getSecretKey(new Text(LauncherContract.WORDS));
    String[] ended = new String(encoded, UTF_8).split("\0", -1);
    return Arrays.asList(ended).subList(0, ended.length - 1);
  }

  /** Sqoop's words pass through a configuration, which puts its values for their variables. */
  private static List<String> expanded(List<String> words, Configuration action) {
    String passage = STOCK_ARGUMENTS + 0;
    try {
      return words.stream()
          .map(
              word -> {
                action.set(passage, word);
                return action.get(passage);
              })
          .collect(Collectors.toList());
    } finally {
      action.unset(passage);
    }
  }

  private static List<String> takeStockArguments(Configuration action) {
    List<String> taken = new ArrayList<>();
    for (int i = 0; i < action.getInt(STOCK_ARGUMENTS + "size", 0); i++) {
      taken.add(action.get(STOCK_ARGUMENTS + i, ""));
      // A property that is unset comes back when the configuration reloads.
      action.set(STOCK_ARGUMENTS + i, "");
    }
    return taken;
  }

  boolean hasLadlesExecutor() {
    return hasLadlesExecutor;
  }

  boolean hasTypedElements() {
    return form.equals(LauncherContract.LADLE_ELEMENTS);
  }

  boolean isSqoop() {
    return form.equals(LauncherContract.SQOOP_COMMAND)
        || form.equals(LauncherContract.SQOOP_ARGUMENTS);
  }

  List<String> commandLine() {
    if (!form.equals(LauncherContract.SQOOP_COMMAND)) {
      return isSqoop() ? SqoopCommand.ofArguments(words) : words;
    }
    return hasLadlesExecutor
        ? SqoopCommand.split(words.get(0), splitsLikeShell)
        : SqoopCommand.mend(words);
  }
}
