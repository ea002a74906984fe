package io.ladle.engine.plan;

import com.google.auto.value.AutoValue;
import java.util.Map;
import java.util.Optional;

/** A table in Hive, perhaps with some of its partition keys. */
@AutoValue
public abstract class HiveName {
  public static HiveName of(
      Optional<String> database, String table, Map<String, Optional<String>> partition) {
    return new AutoValue_HiveName(database, table, partition);
  }

  /** Empty means the one in the URL. */
  public abstract Optional<String> database();

  public abstract String table();

  /** The keys that were named, in order. One with no value takes each row's own. */
  public abstract Map<String, Optional<String>> partition();

  @Override
  public final String toString() {
    return database().map(name -> name + ".").orElse("") + table();
  }
}
