package io.ladle.engine.fs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ladle.engine.LadleException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * A small file of keys and values that Ladle keeps for a later run, in Java's properties syntax.
 */
public final class Document {
  /** The name that a file has while it is written. */
  public static final String DRAFT = "_draft";

  private static final String VERSION_KEY = "version";
  private static final int VERSION = 1;

  private final Map<String, String> values = new TreeMap<>();

  public static Document read(FileSystem system, Path file) throws IOException {
    Properties stored = new Properties();
    try (InputStream in = system.open(file)) {
      stored.load(in);
    }
    Object version = stored.remove(VERSION_KEY);
    if (!Integer.toString(VERSION).equals(version)) {
      throw LadleException.usage(
          version == null
              ? file + " is not a file of Ladle's, or it is damaged."
              : String.format(
                  "%s has format version %s, and this Ladle reads %d. Use a later one.",
                  file, version, VERSION));
    }
    Document document = new Document();
    stored.stringPropertyNames().forEach(key -> document.set(key, stored.getProperty(key)));
    return document;
  }

  /** Writes a new file, which appears whole or not at all. */
  public void write(FileSystem system, Path file) throws IOException {
    Path draft = new Path(file.getParent(), DRAFT);
    try (OutputStream out = system.create(draft, true)) {
      out.write(toBytes());
    }
    FileSystems.rename(system, draft, file);
  }

  public byte[] toBytes() throws IOException {
    Properties stored = new Properties();
    stored.putAll(values);
    stored.setProperty(VERSION_KEY, Integer.toString(VERSION));
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    stored.store(text, null);
    return Arrays.stream(text.toString("ISO-8859-1").split("\r?\n"))
        .filter(line -> !line.startsWith("#"))
        .sorted()
        .collect(Collectors.joining("\n", "", "\n"))
        .getBytes(ISO_8859_1);
  }

  public Map<String, String> values() {
    return values;
  }

  public Optional<String> get(String key) {
    return Optional.ofNullable(values.get(key));
  }

  public Document set(String key, Object value) {
    values.put(key, value.toString());
    return this;
  }

  /** Returns the values of {@code key.0}, {@code key.1} and so on. */
  public List<String> list(String key) {
    List<String> items = new ArrayList<>();
    for (String item; (item = values.get(key + "." + items.size())) != null; ) {
      items.add(item);
    }
    return items;
  }

  public Document setList(String key, List<?> items) {
    remove(key);
    for (int i = 0; i < items.size(); i++) {
      set(key + "." + i, items.get(i));
    }
    return this;
  }

  /** Removes a key, and all that start with it and a dot. */
  public Document remove(String key) {
    values.keySet().removeIf(name -> name.equals(key) || name.startsWith(key + "."));
    return this;
  }
}
