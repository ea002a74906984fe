package io.ladle.engine.fs;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** One data file that is read. */
public final class InputFile {
  private static final Pattern TRANSACTION_FOLDER =
      Pattern.compile("(base|delta|delete_delta)_\\d{7}(_.*)?");

  private final FileSystem system;
  private final FileStatus status;

  private InputFile(FileSystem system, FileStatus status) {
    this.system = system;
    this.status = status;
  }

  /** Lists the data files of a file, a glob or a directory with its subdirectories, by name. */
  public static List<InputFile> under(Path source, Configuration configuration) throws IOException {
    return under(source, "export", configuration);
  }

  /** {@code purpose} is a verb, for the message if nothing is there. */
  public static List<InputFile> under(Path source, String purpose, Configuration configuration)
      throws IOException {
    FileSystem system = FileSystems.of(source, configuration);
    FileStatus[] matches =
        system.exists(source)
            ? new FileStatus[] {system.getFileStatus(source)}
            : system.globStatus(source);
    if (ArrayUtils.isEmpty(matches)) {
      throw LadleException.usage(
          "There is no file or directory " + source + " to " + purpose + ".");
    }
    List<InputFile> files = new ArrayList<>();
    for (FileStatus match : matches) {
      if (!isHiddenMatch(match.getPath(), source)) {
        collect(system, match, true, files);
      }
    }
    files.sort(Comparator.comparing(InputFile::path));
    return files;
  }

  /** Lists the data files of a directory with its subdirectories, or none if it is not there. */
  public static List<InputFile> in(Path directory, Configuration configuration) throws IOException {
    FileSystem system = FileSystems.of(directory, configuration);
    List<InputFile> files = new ArrayList<>();
    if (system.exists(directory)) {
      collect(system, system.getFileStatus(directory), false, files);
    }
    files.sort(Comparator.comparing(InputFile::path));
    return files;
  }

  /**
   * * Whether a wildcard matched a hidden name, such as another run's staging. A typed one counts.
   */
  private static boolean isHiddenMatch(@Nullable Path match, @Nullable Path pattern) {
    return match != null
        && pattern != null
        && ((FileSystems.isHidden(match) && !match.getName().equals(pattern.getName()))
            || isHiddenMatch(match.getParent(), pattern.getParent()));
  }

  private static void collect(
      FileSystem system, FileStatus entry, boolean mustBeWhole, List<InputFile> files)
      throws IOException {
    if (entry.isDirectory()) {
      if (TRANSACTION_FOLDER.matcher(entry.getPath().getName()).matches()) {
        throw LadleException.usage(
            entry.getPath().getParent()
                + " holds a transactional (ACID) Hive table, whose files are not its rows.",
            Remedy.NAME_HIVE_TABLE);
      }
      if (mustBeWhole && StagingArea.isHalfPublished(system, entry.getPath())) {
        throw new LadleException(
            LadleException.Kind.RETRYABLE,
            "An import has published only a part of "
                + entry.getPath()
                + ". If it has died, run it again first.",
            null,
            null);
      }
      for (FileStatus child :
          system.listStatus(entry.getPath(), path -> !FileSystems.isHidden(path))) {
        collect(system, child, mustBeWhole, files);
      }
    } else if (entry.getLen() > 0) {
      files.add(new InputFile(system, entry));
    }
  }

  /** For a library that opens the file by itself. It is shared: never close it. */
  public FileSystem system() {
    return system;
  }

  public Path path() {
    return status.getPath();
  }

  public long length() {
    return status.getLen();
  }

  public long modified() {
    return status.getModificationTime();
  }

  public PublishedFile identity() {
    return PublishedFile.of(status, path());
  }

  public FSDataInputStream open() throws IOException {
    return system.open(path());
  }

  @Override
  public String toString() {
    return path().toUri().getPath();
  }
}
