package io.ladle.testkit;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;

/** Installs a program into a folder once, however many builds ask for it at the same time. */
public final class CachedInstallation {
  /** Fills the folder, which does not exist yet. */
  interface Installer {
    void install() throws IOException, InterruptedException;
  }

  private CachedInstallation() {}

  /**
   * Returns {@code prefix}, with a package such as {@code name=1.2} in it. {@code otherwise} tells
   * someone who has no conda what else to do, as in "install X and put it on PATH".
   */
  public static Path fromCondaForge(Path prefix, String pinnedPackage, String otherwise)
      throws IOException, InterruptedException {
    return once(
        prefix,
        () -> {
          Path conda =
              Stream.of("micromamba", "mamba", "conda")
                  .flatMap(name -> Machine.onPath(name).stream())
                  .findFirst()
                  .orElseThrow(
                      () ->
                          new IOException(
                              "Install micromamba (or mamba or conda), and Ladle will take %s from conda-forge; or %s."
                                  .formatted(pinnedPackage, otherwise)));
          System.err.println("Installing " + pinnedPackage + " from conda-forge into " + prefix);
          Machine.run(
              List.of(
                  conda.toString(),
                  "create",
                  "--quiet",
                  "--yes",
                  "--prefix=" + prefix,
                  "--override-channels",
                  "--channel=conda-forge",
                  pinnedPackage));
        });
  }

  /** Synchronized, since a file lock keeps out only other processes. */
  static synchronized Path once(Path prefix, Installer installer)
      throws IOException, InterruptedException {
    Path complete = prefix.resolve(".complete");
    try (FileChannel lock =
        FileChannel.open(
            Files.createDirectories(prefix.getParent()).resolve("install.lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE)) {
      lock.lock();
      if (!Files.exists(complete)) {
        Machine.deleteTree(prefix);
        installer.install();
        Files.createFile(complete);
      }
    }
    return prefix;
  }
}
