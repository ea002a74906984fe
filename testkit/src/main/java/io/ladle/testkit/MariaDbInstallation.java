package io.ladle.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An installed MariaDB, or the distribution's packages unpacked into the user's cache, since
 * conda-forge has none. {@code launcher} is what goes before each of its programs.
 */
record MariaDbInstallation(Path mariadbd, List<String> launcher) {
  /** A distribution keeps only its newest build, so no version can be pinned. */
  private static final List<String> PACKAGES =
      List.of("mariadb-server-core", "mariadb-client-core");

  private static final String HOW_TO_INSTALL =
      "Cannot find MariaDB. Install its server, 10.7 or later (`sudo apt-get update && sudo apt-get"
          + " install mariadb-server-core mariadb-client-core`, `sudo dnf install mariadb-server`"
          + " or `brew install mariadb`), and put mariadbd on PATH or in LADLE_MARIADBD.";

  static MariaDbInstallation find() throws IOException, InterruptedException {
    Optional<Path> installed =
        Optional.ofNullable(System.getenv("LADLE_MARIADBD"))
            .map(Path::of)
            .or(() -> Machine.onPath("mariadbd"))
            .or(
                () ->
                    Stream.of("/usr/sbin/mariadbd", "/usr/libexec/mariadbd")
                        .map(Path::of)
                        .filter(Files::isExecutable)
                        .findFirst());
    if (installed.isPresent()) {
      return new MariaDbInstallation(installed.get().toRealPath(), List.of());
    }
    Path root = Machine.cache().resolve("mariadb");
    try {
      CachedInstallation.once(root, () -> unpackInto(root));
    } catch (IOException e) {
      throw new IOException(HOW_TO_INSTALL, e);
    }
    return new MariaDbInstallation(
        root.resolve("usr/sbin/mariadbd"), List.of("env", "LD_LIBRARY_PATH=" + libraries(root)));
  }

  private static void unpackInto(Path root) throws IOException, InterruptedException {
    System.err.println("Unpacking the distribution's MariaDB into " + root);
    if (Machine.isRoot()) {
      Machine.run(List.of("apt-get", "update"));
    }
    Path downloads = Files.createDirectories(root.resolve("downloads"));
    List<String> download =
        new ArrayList<>(List.of("env", "--chdir=" + downloads, "apt-get", "download"));
    download.addAll(withMissingDependencies());
    Machine.run(download);
    try (Stream<Path> archives = Files.list(downloads)) {
      for (Path archive : archives.toList()) {
        Machine.run(List.of("dpkg", "-x", archive.toString(), root.toString()));
      }
    }
    Machine.deleteTree(downloads);
  }

  private static Set<String> withMissingDependencies() throws IOException, InterruptedException {
    List<String> simulation =
        new ArrayList<>(List.of("apt-get", "--simulate", "--no-install-recommends", "install"));
    simulation.addAll(PACKAGES);
    Set<String> names = new TreeSet<>(PACKAGES);
    Machine.run(simulation)
        .lines()
        .filter(line -> line.startsWith("Inst "))
        .forEach(line -> names.add(line.split(" ", 3)[1]));
    return names;
  }

  private static String libraries(Path root) throws IOException {
    try (Stream<Path> folders = Files.find(root, 3, (path, about) -> about.isDirectory())) {
      return folders
          .map(Path::toString)
          .filter(folder -> folder.matches(".*/lib/[^/]*-linux-[^/]*"))
          .collect(Collectors.joining(":"));
    }
  }

  Path base() {
    return mariadbd.resolveSibling("..").normalize();
  }

  List<String> server() {
    return launching(mariadbd);
  }

  List<String> installer() {
    return launching(base().resolve("bin/mariadb-install-db"));
  }

  private List<String> launching(Path program) {
    return Stream.concat(launcher.stream(), Stream.of(program.toString())).toList();
  }
}
