package io.ladle.bench.sqoop;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Builds the command for real Sqoop 1.4.7, in a JVM of its own with Hadoop's local job runner. */
public final class SqoopLauncher {
  static final String MAIN_CLASS = "org.apache.sqoop.Sqoop";

  private static final String GENERATED = "generated";

  private final Path module;
  private final List<String> jvmOptions;

  /** {@code checkout} is the root of a checkout in which this module has been packaged. */
  public SqoopLauncher(Path checkout, List<String> jvmOptions) {
    this.module = checkout.toAbsolutePath().resolve("bench/sqoop");
    this.jvmOptions = List.copyOf(jvmOptions);
  }

  /**
   * Returns the command for {@code import} or {@code export}.
   *
   * @param scratch an absolute, empty folder, which gets all of Sqoop's temporary files
   * @param mappers how many mappers run, all at once
   * @param arguments any {@code -D} options, then Sqoop's flags
   */
  public ProcessBuilder command(Path scratch, String tool, int mappers, List<String> arguments)
      throws IOException {
    ProcessBuilder java = java(scratch, MAIN_CLASS);
    java.command().addAll(transferWords(scratch, tool, mappers, arguments));
    return java;
  }

  ProcessBuilder java(Path scratch, String mainClass) throws IOException {
    // The local runner loads the generated class from the class path, which skips a missing folder.
    Path generated = Files.createDirectory(scratch.resolve(GENERATED));
    String jars = Files.readString(module.resolve("target/classpath"));

    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(jvmOptions);
    command.addAll(
        List.of(
            "-Djava.io.tmpdir=" + scratch,
            "-Dlog4j.configuration=" + module.resolve("log4j.properties").toUri(),
            "-classpath",
            String.join(File.pathSeparator, generated.toString(), jars, module + "/target/classes"),
            mainClass));
    return new ProcessBuilder(command).directory(scratch.toFile());
  }

  static List<String> transferWords(
      Path scratch, String tool, int mappers, List<String> arguments) {
    List<String> command = new ArrayList<>();
    command.addAll(
        List.of(
            tool,
            // Without the first, Sqoop makes one split; without the second, splits run in turn.
            "-Dmapreduce.jobtracker.address=local",
            "-Dmapreduce.local.map.tasks.maximum=" + mappers,
            // By default the client notices the job's end up to a second late.
            "-Dmapreduce.client.progressmonitor.pollinterval=50",
            "-Dhadoop.tmp.dir=" + scratch,
            "-Dmapreduce.jobtracker.staging.root.dir=" + scratch.resolve("staging")));
    // Sqoop reads -D options only up to the first flag, and its flags only up to "--".
    List<String> generic = arguments.stream().takeWhile(word -> word.startsWith("-D")).toList();
    command.addAll(generic);
    command.addAll(List.of("--num-mappers", Integer.toString(mappers)));
    command.addAll(List.of("--bindir", scratch.resolve(GENERATED).toString()));
    command.addAll(arguments.subList(generic.size(), arguments.size()));
    return command;
  }
}
