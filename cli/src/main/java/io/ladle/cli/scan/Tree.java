package io.ladle.cli.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.LadleException;
import io.ladle.engine.fs.FileSystems;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;

/** The small files under the path of a scan, and those that they name. */
final class Tree {
  /** Oozie takes a tenth of this for a workflow. */
  private static final int LARGEST_FILE = 1024 * 1024;

  private final Configuration configuration;
  private final String typed;
  private final Path root;
  private final Consumer<String> warnings;

  Tree(String typed, Configuration configuration, Consumer<String> warnings) throws IOException {
    this.configuration = configuration;
    this.typed = typed;
    this.warnings = warnings;
    root = FileSystems.qualified(typed, configuration);
    if (!system().exists(root)) {
      throw LadleException.usage("There is no " + root + ". A local path starts with file://.");
    }
  }

  private FileSystem system() throws IOException {
    return FileSystems.of(root, configuration);
  }

  /** Returns the files in the order of their paths, less the hidden ones, jars and data. */
  List<Path> files() throws IOException {
    List<Path> files = new ArrayList<>();
    collect(system().getFileStatus(root), files);
    return files;
  }

  private void collect(FileStatus entry, List<Path> files) {
    if (!entry.isDirectory()) {
      if (entry.getLen() <= LARGEST_FILE) {
        files.add(entry.getPath());
      }
      return;
    }
    try {
      Stream.of(system().listStatus(entry.getPath()))
          .filter(child -> !child.getPath().getName().matches("[._].*|part-[mr0-9].*|.*\\.jar"))
          .sorted()
          .forEach(child -> collect(child, files));
    } catch (IOException e) {
      warnings.accept(
          "Cannot list " + nameOf(entry.getPath()) + ": " + LadleException.firstLine(e));
    }
  }

  /** Returns the path as it follows from what the user typed. */
  String nameOf(Path file) {
    String below = StringUtils.removeStart(file.toString(), root.toString());
    return below.equals(file.toString()) ? below : StringUtils.removeEnd(typed, "/") + below;
  }

  boolean holds(Path path) {
    return path.equals(root) || (path.getParent() != null && holds(path.getParent()));
  }

  /** A workflow's paths are relative to its folder. The host of any other is not asked. */
  Path resolve(Path folder, String path) {
    return new Path(
        folder,
        path.replaceFirst("^(\\w+://[^/]*|\\$\\{\\w+\\}(?=/))", "")
            .replaceFirst("^/+", "/")
            .replaceFirst("^(?!/)", "./"));
  }

  boolean exists(Path file) {
    try {
      return system().exists(file);
    } catch (IOException e) {
      return false;
    }
  }

  String text(Path file) {
    return StringUtils.removeStart(new String(bytes(file), UTF_8), "\ufeff");
  }

  Xml xml(Path file) {
    return Xml.parse(bytes(file), nameOf(file));
  }

  /** A file that is missing has none. */
  Map<String, String> propertiesIn(Path file, String path) {
    return exists(file) ? xml(file).properties(path) : Collections.emptyMap();
  }

  private byte[] bytes(Path file) {
    try {
      if (system().getFileStatus(file).getLen() > LARGEST_FILE) {
        throw new IOException("it is over 1 MB");
      }
      ByteArrayOutputStream content = new ByteArrayOutputStream();
      IOUtils.copyBytes(system().open(file), content, 4096, true);
      return content.toByteArray();
    } catch (IOException e) {
      throw LadleException.of("Cannot read " + nameOf(file), e);
    }
  }
}
