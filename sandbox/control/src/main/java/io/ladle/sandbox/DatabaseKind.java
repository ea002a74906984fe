package io.ladle.sandbox;

import java.util.Set;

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

  static DatabaseKind of(Set<Option> options) {
    return options.contains(Option.MYSQL) ? MYSQL : H2;
  }
}
