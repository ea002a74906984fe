package io.ladle.testkit;

import java.io.IOException;
import java.nio.file.Path;

/** The JDK that many clusters still run. */
public final class Jdk8 {
  private Jdk8() {}

  /** Returns the folder in {@code LADLE_JDK8}, or else installs one into the user's cache. */
  public static Path home() throws IOException, InterruptedException {
    String chosen = System.getenv("LADLE_JDK8");
    return chosen != null
        ? Path.of(chosen).toAbsolutePath()
        : CachedInstallation.fromCondaForge(
            Machine.cache().resolve("jdk-8"),
            "openjdk=8.0.472",
            "install JDK 8 and put its folder in LADLE_JDK8");
  }
}
