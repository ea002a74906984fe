package io.ladle.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.ladle.cli.install.OozieSite;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/**
 * Writes the servers' configuration from the resources beside this class, filling in @name@. The
 * top folder has what one machine needs, and the files of the other folders are laid over it.
 */
final class SiteFiles {
  private static final Pattern PLACEHOLDER = Pattern.compile("@([\\w.]+)@");

  private static final Map<String, String> LADLE_IN_OOZIE =
      Map.of(
          OozieSite.EXECUTORS_PROPERTY, OozieSite.EXECUTORS,
          OozieSite.SCHEMAS_PROPERTY, OozieSite.SCHEMAS);

  private final Map<String, String> values = new HashMap<>();

  private final List<String> layers = new ArrayList<>(List.of(""));

  private SiteFiles(Set<Option> options) {
    if (options.contains(Option.SQOOP)) {
      layers.add("mapreduce/");
    }
    if (!options.contains(Option.STOCK_SETTINGS)) {
      layers.add("quick/");
    }
  }

  static void write(Sandbox sandbox, List<Path> hadoopJars) throws IOException {
    SiteFiles files = new SiteFiles(sandbox.options());
    Ports ports = new Ports();
    for (String address :
        List.of("hdfs", "yarn", "scheduler", "tracker", "yarnWeb", "history", "oozie", "hive")) {
      files.values.put(address + ".port", Integer.toString(ports.free()));
    }
    files.values.put("hadoop.conf", sandbox.hadoopConf().toString());
    files.values.put("hadoop.data", sandbox.server(Server.Kind.HADOOP).folder().toString());
    files.values.put("oozie.data", sandbox.server(Server.Kind.OOZIE).folder().toString());
    files.values.put("container.logs", sandbox.containerLogs().toString());
    files.values.put("sharelib", Sandbox.SHARELIB);
    files.values.put("loopback.agent", sandbox.loopbackAgent().toString());
    // As on a cluster, a launcher has MapReduce's jars only if its action asks for them.
    files.values.put("yarn.jars", jars(hadoopJars, false));
    files.values.put("mapreduce.jars", jars(hadoopJars, true));

    for (String name : List.of("core-site", "hdfs-site", "yarn-site", "mapred-site")) {
      files.writeXml(name, sandbox.hadoopConf(), Map.of());
    }
    files.writeXml("hiveserver2-site", sandbox.hiveConf(), Map.of());
    files.writeXml(
        "oozie-site",
        sandbox.oozieConf(),
        sandbox.options().contains(Option.NO_SERVER_JAR) ? Map.of() : LADLE_IN_OOZIE);
    Files.createDirectory(sandbox.oozieConf().resolve("action-conf"));
    Files.writeString(
        sandbox.oozieConf().resolve("oozie-log4j.properties"),
        files.resource("server-log4j") + files.resource("oozie-log4j"));
    Files.writeString(sandbox.loggingFile(), files.resource("server-log4j"));
  }

  private static String jars(List<Path> jars, boolean mapReduce) {
    return jars.stream()
        .filter(jar -> jar.getFileName().toString().startsWith("hadoop-mapreduce-") == mapReduce)
        .map(Path::toString)
        .collect(joining(","));
  }

  private void writeXml(String name, Path folder, Map<String, String> more) throws IOException {
    Properties template = new Properties();
    template.load(new StringReader(resource(name)));
    Configuration site = new Configuration(false);
    for (String key : template.stringPropertyNames()) {
      site.set(key, fill(template.getProperty(key)));
    }
    more.forEach(site::set);
    try (Writer file =
        Files.newBufferedWriter(Files.createDirectories(folder).resolve(name + ".xml"))) {
      site.writeXml(file);
    }
  }

  private String fill(String text) {
    return PLACEHOLDER
        .matcher(text)
        .replaceAll(
            name -> Matcher.quoteReplacement(requireNonNull(values.get(name.group(1)), text)));
  }

  /** Returns the text of that file in each layer that has it. A later line overrides an earlier. */
  private String resource(String name) throws IOException {
    StringBuilder text = new StringBuilder();
    for (String layer : layers) {
      try (InputStream in = SiteFiles.class.getResourceAsStream(layer + name + ".properties")) {
        if (in != null) {
          text.append(new String(in.readAllBytes(), UTF_8));
        }
      }
    }
    return text.toString();
  }
}
