package io.ladle.cli;

import io.ladle.engine.LadleException;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;

/** Hadoop's generic options, which change the configuration rather than the plan. */
enum GenericOption {
  PROPERTY("D", "NAME=VALUE", "Set a Hadoop property"),
  CONF("conf", "FILE", "Add a Hadoop configuration file"),
  FS("fs", "URI", "Default file system"),
  LIBJARS("libjars", "A.jar,B.jar", "Further jars, such as a JDBC driver"),
  FILES("files", "A,B", "Local files must exist, and are read where they are; others are not used"),
  ARCHIVES("archives", "A,B", "As -files; nothing is unpacked"),
  JT("jt", "HOST:PORT", "Resource manager; Ladle starts no job, so it has nothing to do"),
  TOKEN_CACHE_FILE("tokenCacheFile", "FILE", "Delegation tokens to use");

  private final String word;
  private final String valueName;
  private final String description;

  GenericOption(String word, String valueName, String description) {
    this.word = word;
    this.valueName = valueName;
    this.description = description;
  }

  static Optional<GenericOption> named(String name) {
    return Arrays.stream(values()).filter(option -> option.word.equals(name)).findFirst();
  }

  String word() {
    return word;
  }

  Setting with(String value) {
    return new Setting(this, value);
  }

  String synopsis() {
    return "-" + word + " " + valueName;
  }

  String description() {
    return description;
  }

  private void apply(String value, Configuration configuration) {
    try {
      switch (this) {
        case PROPERTY:
          String[] setting = value.split("=", 2);
          if (setting.length < 2) {
            throw LadleException.usage("-D takes NAME=VALUE.");
          }
          configuration.set(setting[0], setting[1]);
          break;
        case CONF:
          configuration.addResource(
              new Path(LocalFiles.existing(value, "configuration file").toURI()));
          break;
        case FS:
          FileSystem.setDefaultUri(configuration, value);
          break;
        case LIBJARS:
          List<URL> jars = new ArrayList<>();
          for (String jar : localOnes(value)) {
            jars.add(LocalFiles.existing(jar, "jar").toURI().toURL());
          }
          configuration.setClassLoader(
              new URLClassLoader(jars.toArray(new URL[0]), configuration.getClassLoader()));
          break;
        case FILES:
        case ARCHIVES:
          for (String file : localOnes(value)) {
            LocalFiles.existing(StringUtils.substringBefore(file, "#"), "file");
          }
          break;
        case TOKEN_CACHE_FILE:
          File tokens = LocalFiles.existing(value, "token file");
          UserGroupInformation.getCurrentUser()
              .addCredentials(Credentials.readTokenStorageFile(tokens, configuration));
          break;
        case JT:
          break;
      }
    } catch (IOException e) {
      throw LadleException.of("Cannot use -" + word + " " + value, e);
    }
  }

  /** Hadoop gives those on other file systems to a job's tasks alone. */
  private static List<String> localOnes(String list) {
    return Stream.of(StringUtils.split(list, ','))
        .filter(file -> !file.matches("(?!file:)\\w+:/.*"))
        .collect(Collectors.toList());
  }

  /** One use of a generic option. */
  static final class Setting {
    final GenericOption option;
    final String value;

    private Setting(GenericOption option, String value) {
      this.option = option;
      this.value = value;
    }

    /** Returns the name of the property that it sets, which is empty unless it is {@code -D}. */
    String property() {
      return option == PROPERTY ? StringUtils.substringBefore(value, "=") : "";
    }

    void applyTo(Configuration configuration) {
      option.apply(value, configuration);
    }
  }
}
