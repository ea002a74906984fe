package io.ladle.cli.install;

import io.ladle.engine.LadleException;
import io.ladle.engine.fs.FileSystems;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.MD5Hash;

/** The layout in which a properties file of the site's gives each sharelib's paths. */
final class MappingFile implements Layout {
  private static final String KEY_PREFIX = "oozie.";

  private final Path file;
  private final Path root;
  private final Configuration configuration;
  private final Consumer<String> notes;
  private final FileSystem system;
  private final Properties mapping = new Properties();

  /** New files go under {@code root}, whose file system is that of the paths with no scheme. */
  MappingFile(String name, Path root, Configuration configuration, Consumer<String> notes)
      throws IOException {
    this.root = root;
    this.configuration = configuration;
    this.notes = notes;
    system = FileSystems.of(root, configuration);
    file = new Path(root, name);
    try (InputStream content = FileSystems.of(file, configuration).open(file)) {
      mapping.load(content);
    } catch (FileNotFoundException e) {
      throw LadleException.usage(
          "Oozie's mapping file "
              + file
              + " is not there. If it is a local file, run this on Oozie's machine.");
    }
  }

  @Override
  public List<LibraryFile> files(String sharelib) throws IOException {
    List<LibraryFile> files = new ArrayList<>();
    for (String item : StringUtils.split(mapping.getProperty(KEY_PREFIX + sharelib, ""), ", ")) {
      String link = StringUtils.substringAfter(item, "#");
      for (LibraryFile found :
          LibraryFile.at(new Path(root, StringUtils.substringBefore(item, "#")), configuration)) {
        files.add(link.isEmpty() ? found : found.renamed(link));
      }
    }
    return files;
  }

  @Override
  public List<LibraryFile> lastInstalled() throws IOException {
    return files(Release.SHARELIB);
  }

  @Override
  public Optional<String> install(List<LibraryFile> wanted) throws IOException {
    List<LibraryFile> present = lastInstalled();
    if (LibraryFile.difference(wanted, present).isEmpty()
        && LibraryFile.difference(present, wanted).isEmpty()) {
      notes.accept("The sharelib that " + file + " names is up to date.");
      return Optional.empty();
    }
    Path folder =
        new Path(root, Release.SHARELIB + "_" + Release.version() + "_" + fingerprint(wanted));
    if (!system.exists(folder)) {
      try (Upload upload = new Upload(system, root)) {
        upload.publish(upload.stage(wanted), folder);
      }
      notes.accept("Uploaded " + wanted.size() + " files to " + folder + ".");
    }
    return Optional.of(
        String.format(
            "Set this in Oozie's mapping file, %s, and run this command again:%n%n%s%s=%s",
            file, KEY_PREFIX, Release.SHARELIB, folder));
  }

  private static String fingerprint(List<LibraryFile> files) throws IOException {
    StringBuilder all = new StringBuilder();
    for (LibraryFile each : files) {
      all.append(each.name()).append(each.digest());
    }
    return MD5Hash.digest(all.toString()).toString().substring(0, 12);
  }
}
