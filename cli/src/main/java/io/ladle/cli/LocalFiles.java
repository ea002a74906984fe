package io.ladle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.LadleException;
import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Paths;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** Reads the small local files that flags name. */
public final class LocalFiles {
  private LocalFiles() {}

  /** {@code role} reads like "options file". */
  static String text(String file, String role) {
    try {
      return StringUtils.removeStart(
          String.join("\n", Files.readAllLines(Paths.get(file), UTF_8)), "\ufeff");
    } catch (CharacterCodingException e) {
      throw LadleException.usage("The " + role + " " + file + " is not UTF-8.");
    } catch (IOException e) {
      throw LadleException.usage(
          "Cannot read the "
              + role
              + " "
              + file
              + ": "
              + (e instanceof NoSuchFileException ? "there is no such local file." : e));
    }
  }

  /** Parses the text of the properties file that has this name. */
  public static Map<String, String> properties(String text, String file) {
    Properties properties = new Properties();
    try {
      properties.load(new StringReader(text));
    } catch (IOException | IllegalArgumentException e) {
      throw LadleException.usage(file + " is not a properties file: " + e.getMessage());
    }
    return properties.stringPropertyNames().stream()
        .collect(Collectors.toMap(name -> name, properties::getProperty));
  }

  static File existing(String file, String role) {
    File local = new File(file.replaceFirst("^file:(//)?", ""));
    if (!local.exists()) {
      throw LadleException.usage(
          "Cannot read the " + role + " " + file + ": there is no such local file.");
    }
    return local;
  }
}
