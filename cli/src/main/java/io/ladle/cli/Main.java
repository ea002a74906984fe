package io.ladle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** The entry point of {@code bin/ladle}. */
public final class Main {
  /** Names a file of arguments, each ended by NUL, which keeps them out of the process list. */
  private static final String ARGUMENTS_FILE = "ladle.arguments";

  /** True when the script was started as {@code sqoop}. */
  private static final String AS_SQOOP = "ladle.sqoop";

  /** Names the file in which Java lists the classes that it loads, as {@code STEM.PID.classes}. */
  private static final String CLASS_LIST = "ladle.classes";

  private Main() {}

  public static void main(String[] args) throws IOException {
    PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, "UTF-8");
    PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, "UTF-8");
    Command command =
        new Command(
            new Configuration(),
            Surroundings.shell(System.getenv(), out, err),
            Boolean.getBoolean(AS_SQOOP));
    command.cancelOnShutdown();
    int status = 0;
    try {
      command.run(commandLine(args));
    } catch (CommandFailure failure) {
      status = failure.exitStatus();
    }
    settleClassList(status == 0);
    // Not exit(): after a signal, the status must still say whether the result was published.
    Runtime.getRuntime().halt(status);
  }

  private static List<String> commandLine(String[] args) throws IOException {
    String file = System.getProperty(ARGUMENTS_FILE);
    if (file == null) {
      return Arrays.asList(args);
    }
    String[] words = new String(Files.readAllBytes(Paths.get(file)), UTF_8).split("\0", -1);
    return Arrays.asList(words).subList(0, words.length - 1);
  }

  /** Offers the list to the script for an archive, unless a failure has cut it short. */
  private static void settleClassList(boolean complete) {
    String list = System.getProperty(CLASS_LIST);
    if (list != null) {
      File file = new File(list);
      if (!complete || !file.renameTo(new File(list.replaceFirst("\\d+\\.classes$", "classes")))) {
        file.delete();
      }
    }
  }
}
