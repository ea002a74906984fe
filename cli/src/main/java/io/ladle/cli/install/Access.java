package io.ladle.cli.install;

import io.ladle.engine.fs.FileSystems;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.fs.permission.FsPermission;

/** A launcher reads the sharelib as the user who submitted its workflow, who may be anyone. */
final class Access {
  private static final short FOLDER_BITS = 0755;
  private static final short FILE_BITS = 0644;

  private Access() {}

  /** Creates a folder and its missing parents, whatever the umask. */
  static void makeFolders(FileSystem system, Path folder) throws IOException {
    if (!system.exists(folder)) {
      makeFolders(system, folder.getParent());
      if (!system.mkdirs(folder)) {
        throw new IOException("cannot create " + folder);
      }
      system.setPermission(folder, new FsPermission(FOLDER_BITS));
    }
  }

  /** Lets everyone read a tree. That changes no file's time. */
  static void openToAll(FileSystem system, Path path) throws IOException {
    FileStatus status = system.getFileStatus(path);
    short bits = status.getPermission().toShort();
    short needed = status.isDirectory() ? FOLDER_BITS : FILE_BITS;
    if ((bits & needed) != needed) {
      system.setPermission(path, new FsPermission((short) (bits | needed)));
    }
    if (status.isDirectory()) {
      for (FileStatus entry : system.listStatus(path)) {
        openToAll(system, entry.getPath());
      }
    }
  }

  /** Says what keeps some users from reading one of these files. */
  static Optional<String> obstacle(List<Path> files, Configuration configuration)
      throws IOException {
    Set<Path> seen = new HashSet<>();
    for (Path file : files) {
      FileSystem system = FileSystems.of(file, configuration);
      for (Path path = file; path != null && seen.add(path); path = path.getParent()) {
        FsAction needed = path.equals(file) ? FsAction.READ : FsAction.EXECUTE;
        if (!system.getFileStatus(path).getPermission().getOtherAction().implies(needed)) {
          return Optional.of(
              String.format(
                  "Not every user can read the sharelib. Run hadoop fs -chmod a+%s %s.",
                  needed == FsAction.READ ? "r" : "x", path));
        }
      }
    }
    return Optional.empty();
  }
}
