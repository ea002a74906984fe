package io.ladle.testkit;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds MySQL 8.4, or installs it from conda-forge into the user's cache. */
final class MySqlInstallation {
  private static final String PACKAGE = "mysql-server=8.4.2";

  private MySqlInstallation() {}

  static Path mysqld() throws IOException, InterruptedException {
    String chosen = System.getenv("LADLE_MYSQLD");
    if (chosen != null) {
      return Path.of(chosen);
    }
    Optional<Path> system = Machine.onPath("mysqld");
    if (system.isPresent()
        && Machine.run(List.of(system.get().toString(), "--version")).contains("Ver 8.4.")) {
      return system.get();
    }
    Path prefix = Files.createDirectories(Machine.cache()).resolve("mysql-8.4");
    try (FileChannel lock =
        FileChannel.open(
            Machine.cache().resolve("install.lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE)) {
      lock.lock();
      Path complete = prefix.resolve(".complete");
      if (!Files.exists(complete)) {
        install(prefix);
        Files.createFile(complete);
      }
    }
    return prefix.resolve("bin/mysqld");
  }

  private static void install(Path prefix) throws IOException, InterruptedException {
    Path installer =
        Stream.of("micromamba", "mamba", "conda")
            .flatMap(name -> Machine.onPath(name).stream())
            .findFirst()
            .orElseThrow(
                () ->
                    new IOException(
                        "Cannot find MySQL 8.4. Install micromamba (or mamba or conda), and Ladle"
                            + " will take "
                            + PACKAGE
                            + " from conda-forge; or install MySQL Server 8.4 and put mysqld on"
                            + " PATH or in LADLE_MYSQLD."));
    System.err.println("Installing " + PACKAGE + " from conda-forge into " + prefix);
    Machine.deleteTree(prefix);
    Machine.run(
        List.of(
            installer.toString(),
            "create",
            "--quiet",
            "--yes",
            "--prefix=" + prefix,
            "--override-channels",
            "--channel=conda-forge",
            PACKAGE));
  }
}
