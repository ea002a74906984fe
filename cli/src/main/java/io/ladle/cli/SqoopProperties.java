package io.ladle.cli;

import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;

/** Knows which of Hadoop's properties are Sqoop's own, and which of those Ladle reads. */
final class SqoopProperties {
  /** Opens the names of those that say where the metastore is. */
  static final String METASTORE = "sqoop.metastore.client.";

  private static final String NAMES = "^(org\\.apache\\.)?(sqoop|oraoop|oracle)\\..*";

  private SqoopProperties() {}

  static void warnOfUnread(Configuration configuration, Consumer<String> warnings) {
    new TreeSet<>(configuration.getValByRegex(NAMES).keySet())
        .forEach(property -> warnIfUnread(property, warnings));
  }

  static void warnIfUnread(String property, Consumer<String> warnings) {
    if (isUnread(property)) {
      warnings.accept("The property " + property + " has no effect in Ladle.");
    }
  }

  static boolean isUnread(String property) {
    return property.matches(NAMES)
        && !property.equals(TypeOptions.AVRO_DECIMALS)
        && !property.equals(LoginOptions.PASSWORD_DECODER)
        && !(property.startsWith(METASTORE) && property.contains("autoconnect"));
  }
}
