package io.ladle.sandbox;

import static org.apache.oozie.client.OozieClient.APP_PATH;
import static org.apache.oozie.client.OozieClient.COORDINATOR_APP_PATH;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/** A local folder that holds a workflow or a coordinator. */
final class Application {
  private final Path folder;
  private final Properties fromFile = new Properties();
  private final Map<String, String> overrides;
  private final String pathKey;

  /** Reads the folder, so that a mistake shows before any server starts. */
  Application(Path folder, Map<String, String> overrides) throws IOException {
    if (!Files.isDirectory(folder)) {
      throw new SandboxException(folder + " is not a folder.");
    }
    this.folder = folder.toRealPath();
    this.overrides = overrides;
    Path jobProperties = folder.resolve("job.properties");
    if (Files.exists(jobProperties)) {
      try (Reader file = Files.newBufferedReader(jobProperties)) {
        fromFile.load(file);
      } catch (IOException | IllegalArgumentException e) {
        throw new SandboxException("Cannot read " + jobProperties + " as UTF-8 properties: " + e);
      }
    }
    pathKey = choosePathKey();
  }

  private String choosePathKey() {
    for (Map<?, ?> properties : new Map<?, ?>[] {overrides, fromFile}) {
      if (properties.containsKey(COORDINATOR_APP_PATH)) {
        return COORDINATOR_APP_PATH;
      }
      if (properties.containsKey(APP_PATH)) {
        return APP_PATH;
      }
    }
    if (Files.exists(folder.resolve("coordinator.xml"))) {
      return COORDINATOR_APP_PATH;
    }
    if (Files.exists(folder.resolve("workflow.xml"))) {
      return APP_PATH;
    }
    throw new SandboxException(folder + " has no workflow.xml and no coordinator.xml.");
  }

  boolean isCoordinator() {
    return pathKey.equals(COORDINATOR_APP_PATH);
  }

  /** Uploads the folder to where the properties expect it, and returns those to submit. */
  Properties upload(Sandbox sandbox) throws IOException, InterruptedException {
    Properties job = new Properties();
    job.putAll(fromFile);
    job.putAll(sandbox.jobProperties());
    job.putAll(overrides);
    Configuration resolved = new Configuration(false);
    job.stringPropertyNames().forEach(key -> resolved.set(key, job.getProperty(key)));
    String named = resolved.get(pathKey, Sandbox.USER_HOME + "/apps/" + folder.getFileName());

    try (FileSystem hdfs = sandbox.hdfs(Sandbox.USER)) {
      // The path alone, since the file may name the NameNode of a real cluster.
      var path =
          hdfs.makeQualified(
              org.apache.hadoop.fs.Path.getPathWithoutSchemeAndAuthority(
                  new org.apache.hadoop.fs.Path(named)));
      copyTo(hdfs, path.getName().endsWith(".xml") ? path.getParent() : path);
      job.remove(APP_PATH);
      job.remove(COORDINATOR_APP_PATH);
      job.setProperty(pathKey, path.toString());
    }
    return job;
  }

  private void copyTo(FileSystem hdfs, org.apache.hadoop.fs.Path target) throws IOException {
    // Oozie loads every jar in lib/, so none may stay from an earlier upload. The rest may be data.
    hdfs.delete(new org.apache.hadoop.fs.Path(target, "lib"), true);
    try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        try (OutputStream copy = hdfs.create(target.suffix("/" + folder.relativize(file)))) {
          Files.copy(file, copy);
        }
      }
    }
  }
}
