package io.ladle.engine.fs;

import io.ladle.engine.LadleException;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Opens Hadoop's file systems. They are cached and shared: never close one. */
public final class FileSystems {
  // Hadoop's defaults.
  private static final int HDFS_PAUSE_MILLIS = 400;
  private static final int HDFS_TRIES = 5;

  private FileSystems() {}

  /** Returns the file system of a path. */
  public static FileSystem of(Path path, Configuration configuration) throws IOException {
    closeFilesPromptly(configuration);
    FileSystem system = path.getFileSystem(configuration);
    return system instanceof org.apache.hadoop.fs.LocalFileSystem
        ? new LocalDisk(configuration)
        : system;
  }

  /**
   * A file's close asks the NameNode whether the block has arrived, a moment too early, and then
   * sleeps. The pause doubles with each try, so more tries keep the same patience.
   */
  private static synchronized void closeFilesPromptly(Configuration configuration) {
    String pause = "dfs.client.block.write.locateFollowingBlock.initial.delay.ms";
    String tries = "dfs.client.block.write.locateFollowingBlock.retries";
    if (configuration.getInt(pause, HDFS_PAUSE_MILLIS) == HDFS_PAUSE_MILLIS) {
      configuration.setInt(pause, 4);
      configuration.setInt(tries, configuration.getInt(tries, HDFS_TRIES) + 7);
    }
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

  /** Renames to a name that must be free. */
  static void rename(FileSystem system, Path from, Path to) throws IOException {
    // A local rename would overwrite the file that another run has just appended.
    if (system.exists(to) || !system.rename(from, to)) {
      throw new IOException("Cannot move " + from + " to " + to);
    }
    // Given a directory that has just appeared, Hadoop moves ours into it.
    Path misplaced = new Path(to, "./" + from.getName());
    if (from.getName().startsWith(StagedDirectory.FOLDER_PREFIX) && system.exists(misplaced)) {
      system.rename(misplaced, from);
      throw new IOException("something else created it during the run");
    }
  }

  static void makeDirectory(FileSystem system, Path path) throws IOException {
    if (!system.mkdirs(path)) {
      throw new IOException("Cannot create a directory in " + path.getParent());
    }
  }
}
