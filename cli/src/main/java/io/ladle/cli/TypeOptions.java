package io.ladle.cli;

import io.ladle.engine.LadleException;
import io.ladle.engine.plan.Login;
import io.ladle.engine.plan.TypeRules;
import io.ladle.engine.plan.TypeRules.NewType;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** Turns the options about types, {@code --sqoop-compatible} among them, into rules. */
final class TypeOptions {
  static final String AVRO_DECIMALS = "sqoop.avro.logical_types.decimal.enable";

  private TypeOptions() {}

  static TypeRules resolve(Arguments arguments, Configuration configuration) {
    TypeRules.Builder rules = TypeRules.builder().overrides(overrides(arguments));
    if (arguments.has(Option.SQOOP_COMPATIBLE)) {
      boolean numbersAskedFor =
          arguments.required(Option.CONNECT).matches("(?i).*tinyInt1isBit=false.*");
      rules
          .flagsAsBooleans(!numbersAskedFor && !TextOptions.imitatesMysqldump(arguments))
          .decimalsAsText(!configuration.getBoolean(AVRO_DECIMALS, false))
          .plainTypes(true)
          .zone(ZoneId.systemDefault());
    }
    arguments.value(Option.TIME_ZONE).map(TypeOptions::zone).ifPresent(rules::zone);
    arguments.allowOneOf(Option.HIVE_DROP_IMPORT_DELIMS, Option.HIVE_DELIMS_REPLACEMENT);
    if (arguments.has(Option.HIVE_DROP_IMPORT_DELIMS)) {
      rules.lineBreakReplacement("");
    }
    arguments
        .value(Option.HIVE_DELIMS_REPLACEMENT)
        .map(TextOptions::unescape)
        .ifPresent(rules::lineBreakReplacement);
    return rules.build();
  }

  /** Returns the zone of the database's session. Empty means UTC. */
  static Optional<String> sessionZone(Arguments arguments) {
    if (!arguments.has(Option.TIME_ZONE)) {
      return Optional.of(Login.SERVER_ZONE).filter(zone -> arguments.has(Option.SQOOP_COMPATIBLE));
    }
    ZoneId zone = zone(arguments.required(Option.TIME_ZONE)).normalized();
    return Optional.of(zone.getId()).filter(id -> !zone.equals(ZoneOffset.UTC));
  }

  private static ZoneId zone(String name) {
    try {
      return ZoneId.of(name);
    } catch (DateTimeException e) {
      throw LadleException.usage(
          Option.TIME_ZONE
              + " is UTC, an offset such as +09:00 or a name such as Asia/Tokyo, and not "
              + name
              + ".");
    }
  }

  private static Map<String, NewType> overrides(Arguments arguments) {
    Map<String, NewType> overrides = new LinkedHashMap<>();
    arguments
        .pairs(Option.MAP_COLUMN_JAVA)
        .forEach((column, type) -> overrides.put(column, typeOf(type)));
    return overrides;
  }

  private static NewType typeOf(String javaType) {
    String name = javaType.replaceAll("^[\\w.]*\\.|\\(.*", "").toUpperCase(Locale.ROOT);
    switch (name) {
      case "STRING":
        return NewType.TEXT;
      case "INTEGER":
        return NewType.INT;
      case "BIGDECIMAL":
        return NewType.DECIMAL;
      case "BYTES":
      case "BYTESWRITABLE":
        return NewType.BINARY;
      case "BOOLEAN":
      case "LONG":
      case "FLOAT":
      case "DOUBLE":
      case "DATE":
      case "TIME":
      case "TIMESTAMP":
        return NewType.valueOf(name);
      default:
        throw LadleException.usage(
            Option.MAP_COLUMN_JAVA
                + " has no type "
                + javaType
                + ". It has String, Integer, Long, Boolean, Float, Double, BigDecimal, Date, Time, Timestamp and Bytes.");
    }
  }
}
