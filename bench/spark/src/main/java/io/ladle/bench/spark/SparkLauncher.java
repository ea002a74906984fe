package io.ladle.bench.spark;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Builds the command for real Spark, in a JVM of its own that listens on loopback alone. */
public final class SparkLauncher {
  /** What spark-submit would give the JVM, as far as these jobs need it. */
  private static final List<String> OPENED =
      List.of(
          "java.lang",
          "java.lang.invoke",
          "java.nio",
          "java.util",
          "sun.nio.ch",
          "sun.util.calendar");

  private final Path target;
  private final List<String> jvmOptions;

  /** {@code checkout} is the root of a checkout in which this module has been packaged. */
  public SparkLauncher(Path checkout, List<String> jvmOptions) {
    target = checkout.toAbsolutePath().resolve("bench/spark/target");
    this.jvmOptions = List.copyOf(jvmOptions);
  }

  /** Returns the command for a {@link SparkTransfer}. */
  public ProcessBuilder transfer(Path scratch, int tasks, List<String> options) throws IOException {
    return command(scratch, tasks, "SparkTransfer", options);
  }

  /** Returns the command for a {@link SparkScript}. */
  public ProcessBuilder script(Path scratch, List<String> statements) throws IOException {
    Path script = Files.write(scratch.resolve("script.sql"), statements);
    return command(scratch, 1, "SparkScript", List.of(script.toString()));
  }

  private ProcessBuilder command(Path scratch, int tasks, String program, List<String> arguments)
      throws IOException {
    List<String> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    words.addAll(jvmOptions);
    OPENED.forEach(name -> words.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    words.addAll(
        List.of(
            "-Djava.io.tmpdir=" + scratch,
            "-Dspark.master=local[" + tasks + "]",
            "-Dspark.ui.enabled=false",
            "-Dspark.driver.host=127.0.0.1",
            "-Dspark.log.level=WARN",
            "-classpath",
            target.resolve("classes")
                + File.pathSeparator
                + Files.readString(target.resolve("classpath")),
            "io.ladle.bench.spark." + program));
    words.addAll(arguments);
    ProcessBuilder command = new ProcessBuilder(words).directory(scratch.toFile());
    command.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    return command;
  }
}
