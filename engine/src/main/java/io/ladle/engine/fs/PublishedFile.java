package io.ladle.engine.fs;

import com.google.auto.value.AutoValue;
import io.ladle.engine.Report;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** A data file, with what tells it from a later one of the same name. A rename keeps both. */
@AutoValue
public abstract class PublishedFile {
  static PublishedFile of(FileStatus staged, Path destination) {
    return new AutoValue_PublishedFile(destination, staged.getLen(), staged.getModificationTime());
  }

  /** Reads what {@link #toString} gave. */
  public static List<PublishedFile> parse(List<String> lines) {
    return lines.stream()
        .map(line -> line.split(" ", 3))
        .map(
            parts ->
                new AutoValue_PublishedFile(
                    new Path(parts[2]), Long.parseLong(parts[0]), Long.parseLong(parts[1])))
        .collect(Collectors.toList());
  }

  /** Returns those of the files that are still as they were published. */
  public static List<PublishedFile> present(List<PublishedFile> files, Configuration configuration)
      throws IOException {
    List<PublishedFile> present = new ArrayList<>();
    for (PublishedFile file : files) {
      try {
        FileStatus now = FileSystems.of(file.path(), configuration).getFileStatus(file.path());
        if (of(now, file.path()).equals(file)) {
          present.add(file);
        }
      } catch (FileNotFoundException e) {
        // It was deleted, or never arrived.
      }
    }
    return present;
  }

  public static Report report(Path target, List<PublishedFile> files, long rows) {
    return Report.of(
        target.toString(),
        files.size(),
        files.stream().mapToLong(PublishedFile::length).sum(),
        rows);
  }

  public abstract Path path();

  public abstract long length();

  abstract long modified();

  @Override
  public final String toString() {
    return length() + " " + modified() + " " + path();
  }
}
