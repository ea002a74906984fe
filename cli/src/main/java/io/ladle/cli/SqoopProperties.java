package io.ladle.cli;

/** Knows which of Hadoop's properties are Sqoop's own, and which of those Ladle reads. */
final class SqoopProperties {
  /** Opens the names of those that say where the metastore is. */
  static final String METASTORE = "sqoop.metastore.client.";

  private SqoopProperties() {}

  static boolean isUnread(String property) {
    return property.matches("(org\\.apache\\.)?(sqoop|oraoop|oracle)\\..*")
        && !property.equals(TypeOptions.AVRO_DECIMALS)
        && !property.equals(LoginOptions.PASSWORD_DECODER)
        && !(property.startsWith(METASTORE) && property.contains("autoconnect"));
  }
}
