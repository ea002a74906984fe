package io.ladle.sandbox.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The folder of a trial, with its targets and its state, as a reader finds it. */
final class Folder {
  private static final Pattern KEPT =
      Pattern.compile(
          "/(in|out)(/[\\w=]+(/(_SUCCESS|_ladle\\.[^/]+|part-[mr]-\\d{5}(\\.gz)?))?)?|/state(/[a-z]+(/\\w+(/\\d{10})?)?)?");

  /** {@code isMarked} says that there are targets, and that each has a {@code _SUCCESS}. */
  record View(List<Row> rows, boolean isMarked) {}

  final FileSystem system;
  final Path root;

  Folder(FileSystem system, Path root) throws IOException {
    this.system = system;
    this.root = root;
    system.mkdirs(root);
  }

  String path(String below) {
    return new Path(root, below).toString();
  }

  /** Returns what tells one state of the targets from another, without reading them. */
  List<String> fingerprint() throws IOException {
    List<String> entries = new ArrayList<>();
    for (FileStatus target : visible(new Path(root, "out"))) {
      entries.add(target.getPath().getName());
      for (FileStatus file : visible(target.getPath())) {
        entries.add(
            file.getPath().getName() + " " + file.getLen() + " " + file.getModificationTime());
      }
    }
    return entries;
  }

  /** Reads every target. The files are gzipped, so a partial one fails. */
  View read() throws IOException {
    List<Row> rows = new ArrayList<>();
    List<FileStatus> targets = visible(new Path(root, "out"));
    int marks = 0;
    for (FileStatus target : targets) {
      for (FileStatus file : visible(target.getPath())) {
        if (file.getPath().getName().equals("_SUCCESS")) {
          marks++;
        } else {
          rows.addAll(rowsOf(file.getPath()));
        }
      }
    }
    return new View(rows, marks > 0 && marks == targets.size());
  }

  private List<Row> rowsOf(Path file) {
    try (InputStream stored = system.open(file);
        var lines = new BufferedReader(new InputStreamReader(new GZIPInputStream(stored), UTF_8))) {
      return lines.lines().map(Row::parse).toList();
    } catch (IOException | UncheckedIOException e) {
      throw new AssertionError(file + " is no whole file: " + e, e);
    }
  }

  private List<FileStatus> visible(Path folder) throws IOException {
    try {
      return Stream.of(
              system.listStatus(folder, path -> path.getName().matches("_SUCCESS|[^_.].*")))
          .sorted()
          .toList();
    } catch (FileNotFoundException e) {
      return List.of();
    }
  }

  /** Returns the paths below the root that match, hidden or not. */
  List<String> find(String regex) throws IOException {
    return tree().stream().filter(name -> name.matches(regex)).toList();
  }

  /** Returns all but data files, their marks, and the last version of each state record. */
  List<String> debris() throws IOException {
    List<String> tree = tree();
    return tree.stream()
        .filter(
            name ->
                !KEPT.matcher(name).matches()
                    || (name.matches("/state/\\w+/\\w+")
                        && tree.stream().filter(other -> other.startsWith(name + "/")).count()
                            != 1))
        .toList();
  }

  private List<String> tree() throws IOException {
    List<String> names = new ArrayList<>();
    Deque<Path> folders = new ArrayDeque<>(List.of(root));
    while (!folders.isEmpty()) {
      for (FileStatus entry : system.listStatus(folders.pop())) {
        names.add(entry.getPath().toUri().getPath().substring(root.toUri().getPath().length()));
        if (entry.isDirectory()) {
          folders.push(entry.getPath());
        }
      }
    }
    return names;
  }
}
