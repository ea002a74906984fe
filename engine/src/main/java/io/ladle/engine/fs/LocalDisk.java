package io.ladle.engine.fs;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** The local disk, with no .crc files, and no chmod process for each file as Hadoop would start. */
public class LocalDisk extends RawLocalFileSystem {
  public LocalDisk(Configuration configuration) throws IOException {
    initialize(URI.create("file:///"), configuration);
  }

  @Override
  public final void initialize(URI uri, Configuration configuration) throws IOException {
    super.initialize(uri, configuration);
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    Files.setPosixFilePermissions(
        pathToFile(path).toPath(), PosixFilePermissions.fromString(permission.toString()));
  }

  /** Hadoop's own would empty a directory that has gained a file since it looked. */
  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    return recursive ? super.delete(path, true) : Files.deleteIfExists(pathToFile(path).toPath());
  }
}
