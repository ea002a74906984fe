package io.ladle.cli;

import io.ladle.engine.LadleException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Hadoop's generic options, which change the configuration rather than the plan. */
final class GenericOptions {
  static final List<String> NAMES =
      Collections.unmodifiableList(Arrays.asList("D", "conf", "fs", "libjars"));

  private final List<Consumer<Configuration>> changes = new ArrayList<>();

  void add(String name, String value) {
    switch (name) {
      case "D":
        String[] setting = value.split("=", 2);
        if (setting.length < 2) {
          throw LadleException.usage("-D takes NAME=VALUE.");
        }
        changes.add(configuration -> configuration.set(setting[0], setting[1]));
        break;
      case "conf":
        Path file = new Path(LocalFiles.existing(value, "configuration file").toURI());
        changes.add(configuration -> configuration.addResource(file));
        break;
      case "fs":
        changes.add(configuration -> FileSystem.setDefaultUri(configuration, value));
        break;
      default:
        URL[] jars = Arrays.stream(value.split(",")).map(GenericOptions::jar).toArray(URL[]::new);
        changes.add(
            configuration ->
                configuration.setClassLoader(
                    new URLClassLoader(jars, configuration.getClassLoader())));
    }
  }

  private static URL jar(String file) {
    try {
      return LocalFiles.existing(file, "jar").toURI().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }

  void applyTo(Configuration configuration) {
    changes.forEach(change -> change.accept(configuration));
  }
}
