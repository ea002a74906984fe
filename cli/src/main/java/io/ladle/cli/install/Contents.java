package io.ladle.cli.install;

import io.ladle.engine.LadleException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Chooses the sharelib's files. A launcher's jars come in no fixed order, so there is one jar for
 * each driver: the one given, or else the one that the site added, or else Ladle's, or else
 * Sqoop's.
 */
final class Contents {
  /** Keeps a later upgrade from taking a given jar for the release's of the same name. */
  private static final String SITE_PREFIX = "site-";

  /** Jars that belong to a driver and hold no driver class: DB2's, Teradata's and Oracle's. */
  private static final String DRIVER_PART =
      "(db2jcc_license|tdgssconfig|orai18n|oraclepki|osdt_).*\\.jar";

  private final Map<String, LibraryFile> chosen = new TreeMap<>();
  private final Map<String, String> jarOfDriver = new HashMap<>();
  private final Consumer<String> notes;

  private Contents(Consumer<String> notes) {
    this.notes = notes;
  }

  static List<LibraryFile> choose(
      List<LibraryFile> given,
      List<LibraryFile> installed,
      List<LibraryFile> released,
      List<LibraryFile> sqoops,
      Consumer<String> notes)
      throws IOException {
    Contents contents = new Contents(notes);
    Set<String> releasedNames =
        released.stream().map(LibraryFile::name).collect(Collectors.toSet());
    for (LibraryFile file : given) {
      contents.give(
          releasedNames.contains(file.name()) ? file.renamed(SITE_PREFIX + file.name()) : file);
    }
    for (LibraryFile file : installed) {
      if (!releasedNames.contains(file.name())) {
        contents.offer(file, new JarDrivers(file));
      }
    }
    for (LibraryFile file : released) {
      if (Release.isOwn(file)) {
        contents.chosen.put(file.name(), file);
      } else {
        contents.offer(file, new JarDrivers(file));
      }
    }
    for (LibraryFile file : sqoops) {
      contents.carryOver(file);
    }
    return new ArrayList<>(contents.chosen.values());
  }

  private void give(LibraryFile file) throws IOException {
    JarDrivers drivers = new JarDrivers(file);
    if (!drivers.isJar() || !file.name().endsWith(".jar")) {
      throw LadleException.usage(file.path() + " is not a jar, or is damaged.");
    }
    if (!offer(file, drivers)) {
      throw LadleException.usage(
          file.path()
              + " has the name or the driver of another jar that is given. Give one of them.");
    }
  }

  private void carryOver(LibraryFile file) throws IOException {
    if (file.name().endsWith(".jar") && !chosen.containsKey(file.name())) {
      JarDrivers drivers = new JarDrivers(file);
      if ((drivers.isDatabaseDriver() || file.name().matches(DRIVER_PART))
          && offer(file, drivers)) {
        notes.accept("Taking " + file.name() + " from the sqoop sharelib.");
      }
    }
  }

  /** Takes the file, unless its name or its driver is taken. */
  private boolean offer(LibraryFile file, JarDrivers drivers) {
    if (chosen.containsKey(file.name())) {
      return false;
    }
    for (String driver : drivers.identities()) {
      if (jarOfDriver.containsKey(driver)) {
        notes.accept(
            "Leaving out "
                + file.name()
                + ": "
                + jarOfDriver.get(driver)
                + " has the same driver.");
        return false;
      }
    }
    drivers.identities().forEach(driver -> jarOfDriver.put(driver, file.name()));
    chosen.put(file.name(), file);
    return true;
  }
}
