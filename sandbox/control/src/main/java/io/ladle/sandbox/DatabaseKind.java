package io.ladle.sandbox;

/** The databases that can hold the sample tables. */
enum DatabaseKind {
  H2("H2", "h2"),
  MYSQL("MySQL", "mysql-connector-j");

  final String product;
  final String driverArtifact;

  DatabaseKind(String product, String driverArtifact) {
    this.product = product;
    this.driverArtifact = driverArtifact;
  }
}
