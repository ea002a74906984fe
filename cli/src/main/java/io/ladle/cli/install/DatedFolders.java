package io.ladle.cli.install;

import io.ladle.engine.fs.FileSystems;
import java.io.IOException;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Oozie's usual layout: each sharelib is a folder in the newest {@code lib_TIMESTAMP}, or else in
 * the root.
 */
@SuppressWarnings("JavaUtilDate") // Oozie reads the names with SimpleDateFormat, which is lenient.
final class DatedFolders implements Layout {
  private static final String PREFIX = "lib_";

  private final SimpleDateFormat timestamps = new SimpleDateFormat("yyyyMMddHHmmss", Locale.ROOT);
  private final Path root;
  private final Configuration configuration;
  private final FileSystem system;
  private final Consumer<String> notes;

  DatedFolders(Path root, Configuration configuration, Consumer<String> notes) throws IOException {
    this.root = root;
    this.configuration = configuration;
    this.notes = notes;
    system = FileSystems.of(root, configuration);
  }

  @Override
  public List<LibraryFile> files(String sharelib) throws IOException {
    return LibraryFile.at(new Path(newestFirst().get(0), sharelib), configuration);
  }

  /**
   * An upgrade of Oozie makes a new folder that lacks Ladle, and so the drivers that were added.
   */
  @Override
  public List<LibraryFile> lastInstalled() throws IOException {
    for (Path folder : newestFirst()) {
      List<LibraryFile> files = LibraryFile.at(new Path(folder, Release.SHARELIB), configuration);
      if (!files.isEmpty()) {
        return files;
      }
    }
    return Collections.emptyList();
  }

  @Override
  public Optional<String> install(List<LibraryFile> wanted) throws IOException {
    Path current = newestFirst().get(0);
    Path folder = new Path(current, Release.SHARELIB);
    List<LibraryFile> present = LibraryFile.at(folder, configuration);
    if (!system.exists(folder)) {
      try (Upload upload = new Upload(system, root)) {
        upload.publish(upload.stage(wanted), folder);
      }
      notes.accept("Uploaded " + wanted.size() + " files to " + folder + ".");
    } else if (present.stream().anyMatch(Release::isOwn)
        && LibraryFile.difference(present, wanted).isEmpty()) {
      add(LibraryFile.difference(wanted, present), folder);
    } else {
      supersede(current, wanted);
    }
    return Optional.empty();
  }

  private void add(List<LibraryFile> files, Path folder) throws IOException {
    Access.openToAll(system, folder);
    if (files.isEmpty()) {
      notes.accept(folder + " is up to date.");
      return;
    }
    try (Upload upload = new Upload(system, root)) {
      Path staged = upload.stage(files);
      for (LibraryFile file : files) {
        upload.publish(new Path(staged, file.name()), new Path(folder, file.name()));
        notes.accept("Added " + file.name() + " to " + folder + ".");
      }
    }
  }

  /** Makes a newer folder with all the sharelibs, as Oozie's own upgrade does. */
  private void supersede(Path current, List<LibraryFile> wanted) throws IOException {
    Path next =
        new Path(
            root,
            PREFIX
                + timestamps.format(
                    new Date(Math.max(System.currentTimeMillis(), timeOf(current) + 1000))));
    notes.accept(
        "Waiting launchers need " + current + " as it is, so the other sharelibs are copied too.");
    try (Upload upload = new Upload(system, root)) {
      Path staged = upload.stage(wanted).getParent();
      for (FileStatus entry : system.listStatus(current, DatedFolders::isAnothersSharelib)) {
        upload.copy(entry, staged);
      }
      upload.publish(staged, next);
    }
    notes.accept(
        "Uploaded " + wanted.size() + " files to " + new Path(next, Release.SHARELIB) + ".");
  }

  /** The root may also hold Oozie's launcher jars, and uploads. */
  private static boolean isAnothersSharelib(Path entry) {
    String name = entry.getName();
    return !name.equals(Release.SHARELIB)
        && !name.matches("launcher_\\d+")
        && !Upload.isStaging(entry);
  }

  /** Returns the folders that hold sharelibs, from the one that Oozie reads to the root. */
  private List<Path> newestFirst() throws IOException {
    List<Path> folders = new ArrayList<>();
    if (system.exists(root)) {
      for (FileStatus entry : system.listStatus(root, path -> timeOf(path) > 0)) {
        folders.add(entry.getPath());
      }
    }
    folders.sort(Comparator.comparingLong(this::timeOf).reversed());
    folders.add(root);
    return folders;
  }

  /** Returns 0 for a name that Oozie passes over. */
  private long timeOf(Path folder) {
    String name = folder.getName();
    Date time =
        name.startsWith(PREFIX) ? timestamps.parse(name, new ParsePosition(PREFIX.length())) : null;
    return time == null ? 0 : time.getTime();
  }
}
