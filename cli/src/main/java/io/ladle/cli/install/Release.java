package io.ladle.cli.install;

import io.ladle.engine.LadleException;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Scanner;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** An unpacked release. */
public final class Release {
  /** The name of the sharelib, which is also the node's type. */
  static final String SHARELIB = "ladle";

  static final String MAIN_JAR = "ladle.jar";
  static final String VERSION_ENTRY = "io/ladle/cli/version.txt";

  private final Path home;

  Release(Path home) {
    this.home = home;
  }

  /** Returns the release whose {@code sharelib/ladle.jar} is running. */
  static Release running() {
    try {
      Path jar =
          new Path(Release.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      if (!jar.toString().endsWith("/sharelib/" + MAIN_JAR)) {
        throw LadleException.usage("Installing needs the unpacked release. Run its bin/ladle.");
      }
      return new Release(jar.getParent().getParent());
    } catch (URISyntaxException e) {
      throw new AssertionError(e);
    }
  }

  public static String version() {
    try (Scanner version =
        new Scanner(Release.class.getResourceAsStream("/" + VERSION_ENTRY), "UTF-8")) {
      return version.next();
    }
  }

  /** Whether a jar of the release is Ladle's code, for which no other jar can stand in. */
  static boolean isOwn(LibraryFile file) {
    return file.name().equals(MAIN_JAR) || file.name().equals("ladle-hive-jdbc.jar");
  }

  List<LibraryFile> sharelib(Configuration configuration) throws IOException {
    List<LibraryFile> files = LibraryFile.at(new Path(home, "sharelib"), configuration);
    // Such as the ._ files that macOS leaves.
    files.removeIf(file -> file.name().startsWith("."));
    return files;
  }

  String serverJar() {
    return new Path(home, "oozie/ladle-action.jar").toUri().getPath();
  }
}
