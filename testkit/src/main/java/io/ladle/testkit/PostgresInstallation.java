package io.ladle.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Finds PostgreSQL 15 or later, or installs it from conda-forge. */
final class PostgresInstallation {
  private static final Path DEBIAN_VERSIONS = Path.of("/usr/lib/postgresql");

  private PostgresInstallation() {}

  /** Returns the server's program. The others are beside it. */
  static Path postgres() throws IOException, InterruptedException {
    String chosen = System.getenv("LADLE_POSTGRES");
    if (chosen != null) {
      return Path.of(chosen).toRealPath();
    }
    for (Path candidate : candidates()) {
      if (Files.isExecutable(candidate)
          && Machine.run(List.of(candidate.toString(), "--version"))
              .matches("(?s).*\\(PostgreSQL\\) (1[5-9]|[2-9]\\d).*")) {
        return candidate.toRealPath();
      }
    }
    // Root's server runs as another user, who cannot enter root's home.
    Path cache = Machine.isRoot() ? Path.of("/var/cache/ladle") : Machine.cache();
    return CachedInstallation.fromCondaForge(
            cache.resolve("postgresql-18"),
            "postgresql=18.6",
            "install the PostgreSQL server, 15 or later, and put postgres on PATH or in"
                + " LADLE_POSTGRES")
        .resolve("bin/postgres");
  }

  private static List<Path> candidates() throws IOException {
    List<Path> candidates = new ArrayList<>(Machine.onPath("postgres").stream().toList());
    if (Files.isDirectory(DEBIAN_VERSIONS)) {
      try (Stream<Path> versions = Files.list(DEBIAN_VERSIONS)) {
        versions
            .sorted(Comparator.reverseOrder())
            .forEach(version -> candidates.add(version.resolve("bin/postgres")));
      }
    }
    return candidates;
  }
}
