package io.ladle.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs Python with Apache Arrow, whose C++ readers and writers share no code with Java's. */
public final class PyArrow {
  private static final String VERSION = "21.0.0";

  /** ORC's C++ library reads the zone database from files, which not every system has. */
  private static final String PREAMBLE =
      """
      import os, sys, pyarrow
      if os.path.isdir(zones := sys.prefix + '/share/zoneinfo'): os.environ['TZDIR'] = zones
      """;

  private PyArrow() {}

  /** Returns the lines that a script prints. It finds sys and pyarrow imported. */
  public static List<String> run(String script, Path... arguments)
      throws IOException, InterruptedException {
    // A file, since a command line in the C locale carries only ASCII.
    Path file = Files.writeString(Files.createTempFile("ladle", ".py"), PREAMBLE + script);
    try {
      List<String> command = new ArrayList<>(List.of(python(), "-I", "-Xutf8", file.toString()));
      List.of(arguments).forEach(argument -> command.add(argument.toString()));
      return Machine.run(command).lines().toList();
    } finally {
      Files.delete(file);
    }
  }

  private static String python() throws IOException, InterruptedException {
    String chosen = System.getenv("LADLE_PYTHON");
    if (chosen != null) {
      return chosen;
    }
    return CachedInstallation.fromCondaForge(
            Machine.cache().resolve("arrow-" + VERSION),
            "pyarrow=" + VERSION,
            "put a Python that has pyarrow in LADLE_PYTHON")
        .resolve("bin/python")
        .toString();
  }
}
