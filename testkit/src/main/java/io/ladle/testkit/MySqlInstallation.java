package io.ladle.testkit;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Finds MySQL 8.4, or installs it from conda-forge into the user's cache. */
final class MySqlInstallation {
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
    return CachedInstallation.fromCondaForge(
            Machine.cache().resolve("mysql-8.4"),
            "mysql-server=8.4.2",
            "install MySQL Server 8.4 and put mysqld on PATH or in LADLE_MYSQLD")
        .resolve("bin/mysqld");
  }
}
