package io.ladle.launcher;

import io.ladle.action.LauncherContract;
import io.ladle.cli.Command;
import io.ladle.cli.CommandFailure;
import io.ladle.cli.Surroundings;
import io.ladle.engine.Report;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.io.Writer;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The main class of a {@code <ladle>} node's launcher. */
public final class LadleMain {
  private LadleMain() {}

  /** Oozie takes the exception's message for the node's error message. */
  public static void main(String[] ignored) throws IOException, StepFailure {
    Configuration configuration = new Configuration();
    configuration.addResource(
        new Path(new File(System.getProperty("oozie.action.conf.xml")).toURI()));
    String node = StringUtils.substringAfterLast(configuration.get("oozie.action.id", ""), "@");
    configuration.setIfUnset("ladle.run-id", configuration.get(LauncherContract.RUN) + "@" + node);
    configuration.set(Command.NODE, configuration.get(LauncherContract.APPLICATION) + "@" + node);
    // Never closed: Oozie goes on writing to the stream below.
    PrintStream log = new PrintStream(System.out, true, "UTF-8");
    try (Command command = new Command(configuration, Surroundings.workflow(log), false)) {
      command.cancelOnShutdown();
      Optional<Report> report = command.run(commandLine(configuration));
      if (report.isPresent()) {
        writeActionData(report.get());
      }
    } catch (CommandFailure failure) {
      throw new StepFailure(
          failure, configuration.getBoolean(LauncherContract.TYPED_ELEMENTS, false));
    }
  }

  private static List<String> commandLine(Configuration configuration) throws IOException {
    String[] encoded = configuration.get(LauncherContract.COMMAND_LINE, "").split(",", -1);
    List<String> words = new ArrayList<>();
    for (String word : Arrays.asList(encoded).subList(0, encoded.length - 1)) {
      words.add(URLDecoder.decode(word, "UTF-8"));
    }
    return words;
  }

  private static void writeActionData(Report report) throws IOException {
    Properties data = new Properties();
    data.setProperty("path", report.path());
    data.setProperty("rows", Long.toString(report.rows()));
    data.setProperty("bytes", Long.toString(report.bytes()));
    report.hiveTable().ifPresent(table -> data.setProperty("hiveTable", table));
    report.hivePartition().ifPresent(partition -> data.setProperty("hivePartition", partition));
    report.lastValue().ifPresent(value -> data.setProperty("lastValue", value));
    report
        .consistency()
        .ifPresent(
            held ->
                data.setProperty(
                    "consistency", held.name().toLowerCase(Locale.ROOT).replace('_', '-')));
    try (Writer file =
        Files.newBufferedWriter(Paths.get(System.getProperty("oozie.action.output.properties")))) {
      data.store(file, null);
    }
  }
}
