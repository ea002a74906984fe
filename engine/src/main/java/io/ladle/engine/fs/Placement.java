package io.ladle.engine.fs;

import io.ladle.engine.plan.ImportPlan.IfExists;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Decides which renames put staged folders into their destinations, and what each file is named.
 */
final class Placement {
  private static final String STATE = ".ladle";
  private static final Pattern PART = Pattern.compile("part-(?:[mr]-)?(\\d{1,9})(\\D.*)?");

  private final FileSystem system;
  private final IfExists ifExists;
  private final Set<Path> superseded;
  private final Path bin;
  private final List<Path> marks = new ArrayList<>();
  private final List<Path> markDestinations = new ArrayList<>();
  private final List<PublishedFile> files = new ArrayList<>();
  private final Moves moves;

  /** {@code superseded} are files to take away in any case, and {@code bin} is where they go. */
  Placement(FileSystem system, IfExists ifExists, Collection<Path> superseded, Path bin) {
    this.system = system;
    this.ifExists = ifExists;
    this.superseded = new LinkedHashSet<>(superseded);
    this.bin = bin;
    moves = new Moves(system);
  }

  static String nameOf(int number, String extension) {
    return String.format(Locale.ROOT, "part-m-%05d%s", number, extension);
  }

  void add(Path folder, Path destination) throws IOException {
    FileStatus[] staged = system.listStatus(folder, path -> !FileSystems.isHidden(path));
    Arrays.sort(staged);
    if (!system.exists(destination)) {
      moves.addIn(folder, destination);
      for (FileStatus file : staged) {
        files.add(PublishedFile.of(file, new Path(destination, file.getPath().getName())));
      }
      return;
    }
    if (ifExists == IfExists.FAIL) {
      throw new IOException("something else created it during the run");
    }
    int next = clear(destination);
    for (FileStatus file : staged) {
      String extension = PART.matcher(file.getPath().getName()).replaceFirst("$2");
      Path name = new Path(destination, nameOf(next++, extension));
      moves.addIn(file.getPath(), name);
      files.add(PublishedFile.of(file, name));
    }
    for (FileStatus piece : system.listStatus(folder, FolderLabel::isPiece)) {
      moves.addIn(piece.getPath(), new Path(destination, piece.getPath().getName()));
    }
    marks.add(new Path(folder, StagedDirectory.SUCCESS));
    markDestinations.add(new Path(destination, StagedDirectory.SUCCESS));
  }

  /** Moves aside what must go, {@code _SUCCESS} first, and returns the first free number. */
  private int clear(Path destination) throws IOException {
    FileStatus[] entries = system.listStatus(destination);
    Arrays.sort(
        entries,
        Comparator.comparing(entry -> !entry.getPath().getName().equals(StagedDirectory.SUCCESS)));
    Set<Path> paths = Arrays.stream(entries).map(FileStatus::getPath).collect(Collectors.toSet());
    int next = 0;
    for (FileStatus entry : entries) {
      String name = entry.getPath().getName();
      boolean replaced =
          ifExists == IfExists.REPLACE
              && !name.startsWith(StagingArea.PREFIX)
              && !name.equals(STATE);
      Matcher part = PART.matcher(name);
      if (superseded.remove(entry.getPath())
          || replaced
          || FolderLabel.isPiece(entry.getPath())
          || name.equals(StagedDirectory.SUCCESS)) {
        moves.addAside(entry.getPath(), bin);
        // Hadoop's local file system would check the next file of this name against it.
        Path checksum = new Path(entry.getPath().getParent(), "./." + name + ".crc");
        if (ifExists != IfExists.REPLACE && paths.contains(checksum)) {
          moves.addAside(checksum, bin);
        }
      } else if (part.matches()) {
        next = Math.max(next, Integer.parseInt(part.group(1)) + 1);
      }
    }
    return next;
  }

  List<PublishedFile> files() {
    return files;
  }

  /** Returns all the moves, once every folder has been added. */
  Moves finish() {
    superseded.forEach(file -> moves.addAside(file, bin));
    for (int i = 0; i < marks.size(); i++) {
      moves.addIn(marks.get(i), markDestinations.get(i));
    }
    return moves;
  }
}
