package io.ladle.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One JVM of the sandbox in {@code home}, known by its files, so that any command can find it. */
record Server(Kind kind, Path home) {
  /** A server's module under {@code sandbox/}, and a main class that returns once it serves. */
  enum Kind {
    OOZIE("Oozie", "oozie", "io.ladle.sandbox.oozie.OozieServer"),
    HIVE("Hive", "hive", "io.ladle.sandbox.hive.HiveMain"),
    HADOOP("Hadoop", "hadoop", "io.ladle.sandbox.hadoop.HadoopServer"),
    DATABASE("The database", "database", "io.ladle.sandbox.database.DatabaseServer");

    final String title;
    final String module;
    final String mainClass;

    Kind(String title, String module, String mainClass) {
      this.title = title;
      this.module = module;
      this.mainClass = mainClass;
    }

    static Set<Kind> of(Set<Option> options) {
      return options.contains(Option.NO_HIVE)
          ? EnumSet.complementOf(EnumSet.of(HIVE))
          : EnumSet.allOf(Kind.class);
    }
  }

  static List<Server> all(Path home) {
    return Arrays.stream(Kind.values()).map(kind -> new Server(kind, home)).toList();
  }

  /** Returns the folder for its data and temporary files. */
  Path folder() {
    return home.resolve(kind.module);
  }

  Path log() {
    return home.resolve("logs/" + kind.module + ".log");
  }

  /** Returns the file that holds its process id, and appears once it serves. */
  Path readyFile() {
    return home.resolve(kind.module + ".pid");
  }

  /** Returns the process if it has become ready and still runs. */
  Optional<ProcessHandle> process() throws IOException {
    if (!Files.exists(readyFile())) {
      return Optional.empty();
    }
    return ProcessHandle.of(Long.parseLong(Files.readString(readyFile()))).filter(this::owns);
  }

  /** Returns the shell that waits for the process. */
  Optional<ProcessHandle> shell() throws IOException {
    return process().flatMap(ProcessHandle::parent).filter(this::owns);
  }

  /** A process id alone may belong to another program by now. */
  private boolean owns(ProcessHandle process) {
    return process.info().commandLine().orElse("").contains(folder().toString());
  }
}
