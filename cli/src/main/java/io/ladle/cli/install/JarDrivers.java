package io.ladle.cli.install;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.io.IOUtils;

/** The JDBC drivers in a jar, found without loading any of its code. */
final class JarDrivers {
  private static final String SERVICE_FILE = "META-INF/services/java.sql.Driver";

  /** What Sqoop's sharelib has for Hive's sake. They do not load without the jars around them. */
  private static final Pattern OF_THE_CLUSTER =
      Pattern.compile(
          "org\\.apache\\.((hive|hadoop|calcite|commons)\\..*|derby\\..*(Embedded|Autoloaded).*)");

  private final Set<String> classes = new TreeSet<>();
  private boolean hasHadoopClasses;
  private boolean whole;

  JarDrivers(LibraryFile file) throws IOException {
    try (ZipInputStream jar = new ZipInputStream(file.open())) {
      for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
        whole = true;
        read(entry.getName(), jar);
      }
    } catch (ZipException | EOFException | IllegalArgumentException e) {
      whole = false;
    }
  }

  private void read(String name, InputStream entry) throws IOException {
    hasHadoopClasses |= name.startsWith("org/apache/hadoop/") && name.endsWith(".class");
    if (name.equals(SERVICE_FILE)) {
      classes.addAll(Arrays.asList(StringUtils.split(text(entry).replaceAll("#.*", ""))));
    } else if (name.endsWith("Driver.class")) {
      // A driver from before JDBC 4 has no service file, but registers itself.
      String code = text(entry);
      if (code.contains("java/sql/DriverManager") && code.contains("registerDriver")) {
        classes.add(StringUtils.removeEnd(name, ".class").replace('/', '.'));
      }
    }
  }

  /** Returns the rest of the stream, a character for each byte. */
  static String text(InputStream stream) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    IOUtils.copyBytes(stream, bytes, 8192, false);
    return new String(bytes.toByteArray(), ISO_8859_1);
  }

  boolean isJar() {
    return whole;
  }

  /** Whether it has a driver for a database, and nothing that would hide Hadoop's own classes. */
  boolean isDatabaseDriver() {
    return whole
        && !hasHadoopClasses
        && !classes.isEmpty()
        && classes.stream().noneMatch(OF_THE_CLUSTER.asPredicate());
  }

  /** Returns names that two versions of one driver share. */
  Set<String> identities() {
    // Connector/J changed its package between 5.1 and 8.
    return classes.stream()
        .map(name -> name.replace("mysql.cj.", "mysql."))
        .collect(Collectors.toSet());
  }
}
