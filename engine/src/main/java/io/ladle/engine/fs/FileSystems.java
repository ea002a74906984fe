package io.ladle.engine.fs;

import io.ladle.engine.LadleException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.ChecksumFileSystem;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Opens Hadoop's file systems. They are cached and shared with the launcher: never close one. */
public final class FileSystems {
  private FileSystems() {}

  /** Returns the file system of a path, without the .crc files that Hadoop adds on local disks. */
  public static FileSystem of(Path path, Configuration configuration) throws IOException {
    FileSystem system = path.getFileSystem(configuration);
    return system instanceof ChecksumFileSystem
        ? ((ChecksumFileSystem) system).getRawFileSystem()
        : system;
  }

  /** Returns the full form of a path as the user typed it. */
  public static Path qualified(String typed, Configuration configuration) throws IOException {
    try {
      Path path = new Path(typed);
      return of(path, configuration).makeQualified(path);
    } catch (IllegalArgumentException e) {
      // Hadoop wraps an unknown host in this too.
      throw LadleException.usage(
          "Cannot use the path '" + typed + "': " + LadleException.firstLine(e));
    }
  }

  /** Whether readers of a directory pass this entry over. */
  static boolean isHidden(Path path) {
    return path.getName().startsWith("_") || path.getName().startsWith(".");
  }
}
