package io.ladle.cli.install;

import io.ladle.engine.LadleException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.AclUtil;
import org.apache.hadoop.fs.permission.FsAction;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.security.AccessControlException;

/**
 * Files on their way into the sharelib root, under a name that no workflow asks for until they are
 * whole.
 */
final class Upload implements AutoCloseable {
  private static final String PREFIX = "_ladle-upload-";

  /** A younger folder may be that of a command which is still running. */
  private static final long ABANDONED_MILLIS = TimeUnit.DAYS.toMillis(1);

  private final FileSystem system;
  private final FileStatus root;
  private final Path staging;

  Upload(FileSystem system, Path root) throws IOException {
    this.system = system;
    Access.makeFolders(system, root);
    this.root = system.getFileStatus(root);
    for (FileStatus earlier : system.listStatus(root, Upload::isStaging)) {
      if (earlier.getModificationTime() < System.currentTimeMillis() - ABANDONED_MILLIS) {
        system.delete(earlier.getPath(), true);
      }
    }
    staging = new Path(root, PREFIX + UUID.randomUUID());
    makeFolder(staging);
  }

  static boolean isStaging(Path path) {
    return path.getName().startsWith(PREFIX);
  }

  /** Returns a folder with the sharelib's name and these files, which is alone in its parent. */
  Path stage(List<LibraryFile> files) throws IOException {
    Path folder = new Path(staging, Release.SHARELIB);
    makeFolder(folder);
    for (LibraryFile file : files) {
      Path copy = new Path(folder, file.name());
      write(file.open(), copy);
      ownAs(root, copy);
    }
    Access.openToAll(system, folder);
    return folder;
  }

  /** Copies a file or a tree into a staged folder, with its owner and permissions. */
  void copy(FileStatus original, Path folder) throws IOException {
    Path copy = new Path(folder, original.getPath().getName());
    if (original.isDirectory()) {
      system.mkdirs(copy);
      for (FileStatus entry : system.listStatus(original.getPath())) {
        copy(entry, copy);
      }
    } else {
      write(system.open(original.getPath()), copy);
    }
    system.setPermission(copy, original.getPermission());
    if (original.hasAcl()) {
      system.setAcl(
          copy,
          AclUtil.getAclFromPermAndEntries(
              original.getPermission(), system.getAclStatus(original.getPath()).getEntries()));
    }
    // With another owner, only what everyone may read stays as readable.
    if (!ownAs(original, copy)
        && !original.getPermission().getOtherAction().implies(FsAction.READ)) {
      throw LadleException.usage(
          "A copy of "
              + original.getPath()
              + " would have another owner, and so other readers. Run this as a superuser.");
    }
  }

  void publish(Path staged, Path target) throws IOException {
    if (system.exists(target) || !system.rename(staged, target)) {
      throw new IOException("something else has created " + target);
    }
  }

  private void write(InputStream content, Path file) throws IOException {
    try (InputStream in = content;
        OutputStream out = system.create(file, false)) {
      IOUtils.copyBytes(in, out, 1 << 16);
    }
  }

  private void makeFolder(Path folder) throws IOException {
    Access.makeFolders(system, folder);
    ownAs(root, folder);
  }

  /**
   * Oozie deletes old folders as its own user, so those that a superuser makes must become Oozie's.
   */
  private boolean ownAs(FileStatus model, Path path) throws IOException {
    FileStatus made = system.getFileStatus(path);
    try {
      if (!made.getOwner().equals(model.getOwner()) || !made.getGroup().equals(model.getGroup())) {
        system.setOwner(path, model.getOwner(), model.getGroup());
      }
      return true;
    } catch (AccessControlException e) {
      // Only a superuser may give a file away.
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    system.delete(staging, true);
  }
}
