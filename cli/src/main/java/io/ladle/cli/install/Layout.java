package io.ladle.cli.install;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * One of the ways in which Oozie finds its sharelibs. A file that Oozie has loaded is never changed
 * or moved: a launcher that waits in YARN's queue fails unless it finds that path with that time.
 */
interface Layout {
  /** Returns the files that Oozie finds under this name when it next reloads. */
  List<LibraryFile> files(String sharelib) throws IOException;

  /** Returns the files of the last installation of Ladle, even if Oozie no longer finds them. */
  List<LibraryFile> lastInstalled() throws IOException;

  /** Makes these files Ladle's sharelib, and returns what a person must still do for that. */
  Optional<String> install(List<LibraryFile> wanted) throws IOException;
}
