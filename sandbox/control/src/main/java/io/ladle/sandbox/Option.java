package io.ladle.sandbox;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** A way in which a sandbox differs from the ordinary one. */
enum Option {
  MYSQL,
  SQOOP,
  JDK8,
  STOCK_SETTINGS,
  NO_SERVER_JAR,
  NO_HIVE;

  static Optional<Option> of(String flag) {
    return Arrays.stream(values()).filter(option -> option.flag().equals(flag)).findFirst();
  }

  String flag() {
    return "--" + name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
