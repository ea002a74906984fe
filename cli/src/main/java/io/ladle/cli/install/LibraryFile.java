package io.ladle.cli.install;

import io.ladle.engine.fs.FileSystems;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.MD5Hash;
import org.jspecify.annotations.Nullable;

/** A file that is in a sharelib or is meant for one, on any file system. */
final class LibraryFile {
  private final String name;
  private final FileSystem system;
  private final FileStatus status;
  private @Nullable String digest;

  private LibraryFile(String name, FileSystem system, FileStatus status) {
    this.name = name;
    this.system = system;
    this.status = status;
  }

  /** Returns the file at this path, or those in and below the folder, or none. */
  static List<LibraryFile> at(Path path, Configuration configuration) throws IOException {
    FileSystem system = FileSystems.of(path, configuration);
    List<LibraryFile> files = new ArrayList<>();
    if (system.exists(path)) {
      FileStatus[] entries = system.listStatus(path);
      Arrays.sort(entries);
      for (FileStatus entry : entries) {
        if (entry.isDirectory()) {
          files.addAll(at(entry.getPath(), configuration));
        } else {
          files.add(new LibraryFile(entry.getPath().getName(), system, entry));
        }
      }
    }
    return files;
  }

  /** Returns the name that a launcher sees. */
  String name() {
    return name;
  }

  Path path() {
    return status.getPath();
  }

  LibraryFile renamed(String newName) {
    return new LibraryFile(newName, system, status);
  }

  InputStream open() throws IOException {
    return new BufferedInputStream(system.open(path()), 1 << 16);
  }

  /** Returns the text of a jar's entry. */
  Optional<String> entry(String entryName) throws IOException {
    try (ZipInputStream jar = new ZipInputStream(open())) {
      for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
        if (entry.getName().equals(entryName)) {
          return Optional.of(JarDrivers.text(jar));
        }
      }
    }
    return Optional.empty();
  }

  String digest() throws IOException {
    if (digest == null) {
      try (InputStream content = open()) {
        digest = MD5Hash.digest(content).toString();
      }
    }
    return digest;
  }

  /** Whether a launcher would get the same from one of these files. */
  private boolean isAmong(List<LibraryFile> files) throws IOException {
    for (LibraryFile other : files) {
      if (name.equals(other.name)
          && status.getLen() == other.status.getLen()
          && (path().equals(other.path()) || digest().equals(other.digest()))) {
        return true;
      }
    }
    return false;
  }

  /** Returns those of the files that are not among the others. */
  static List<LibraryFile> difference(List<LibraryFile> files, List<LibraryFile> others)
      throws IOException {
    List<LibraryFile> missing = new ArrayList<>();
    for (LibraryFile file : files) {
      if (!file.isAmong(others)) {
        missing.add(file);
      }
    }
    return missing;
  }
}
