package io.ladle.testkit;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The HiveServer2 that the checkout has built: Hive 4, or Hive 3 if {@code ladle.hive3} is true.
 */
final class HiveInstallation {
  private HiveInstallation() {}

  /** Returns the command for its JVM, up to the system properties and the main class. */
  static List<String> java() throws IOException, InterruptedException {
    Path sandbox = Path.of(System.getProperty("ladle.checkout"), "sandbox");
    Path classes = sandbox.resolve("hive/target/classes");
    boolean hive3 = Boolean.getBoolean("ladle.hive3");
    String libraries =
        Files.readString(sandbox.resolve(hive3 ? "hive3" : "hive").resolve("target/classpath"));
    // The user's settings for another Hive must not reach this one, and file names are UTF-8.
    List<String> command =
        new ArrayList<>(List.of("env", "-i", "PATH=" + System.getenv("PATH"), "LC_ALL=C.UTF-8"));
    if (hive3) {
      command.add(Jdk8.home() + "/bin/java");
    } else {
      command.add(System.getProperty("java.home") + "/bin/java");
      command.add("@" + classes.resolve("jvm.options"));
    }
    command.addAll(
        List.of(
            "-Xms512m",
            "-Xmx2g",
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Dfile.encoding=UTF-8",
            "-Djava.net.preferIPv4Stack=true",
            "-cp",
            classes + File.pathSeparator + libraries));
    return command;
  }
}
