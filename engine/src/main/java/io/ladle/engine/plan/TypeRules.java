package io.ladle.engine.plan;

import com.google.auto.value.AutoValue;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;

/** Where a file's types and values are to differ from the database's. By default, nowhere. */
@AutoValue
public abstract class TypeRules {
  /** A type that a column can be given instead of its own. */
  public enum NewType {
    TEXT,
    BOOLEAN,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    DECIMAL,
    DATE,
    TIME,
    TIMESTAMP,
    BINARY
  }

  public static Builder builder() {
    return new AutoValue_TypeRules.Builder()
        .overrides(Collections.emptyMap())
        .flagsAsBooleans(false)
        .decimalsAsText(false)
        .plainTypes(false);
  }

  /** By column name. {@link NewType#TEXT} also admits a type that the dialect does not know. */
  public abstract Map<String, NewType> overrides();

  /** Whether integers that the driver calls booleans or bits, as TINYINT(1), become booleans. */
  public abstract boolean flagsAsBooleans();

  /** Whether typed files hold decimals as text. */
  public abstract boolean decimalsAsText();

  /**
   * Whether typed files keep to what older readers expect: dates and times as milliseconds since
   * 1970 in {@link #zone}, integers of 32 or 64 bits, and names that are Java identifiers.
   */
  public abstract boolean plainTypes();

  /** The zone that links a typed file's instants and milliseconds to the database's dates. */
  public abstract Optional<ZoneId> zone();

  /** What replaces each LF, CR and 0x01 in text columns. */
  public abstract Optional<String> lineBreakReplacement();

  /** Builds {@link TypeRules}. */
  @AutoValue.Builder
  public abstract static class Builder {
    public abstract Builder overrides(Map<String, NewType> value);

    public abstract Builder flagsAsBooleans(boolean value);

    public abstract Builder decimalsAsText(boolean value);

    public abstract Builder plainTypes(boolean value);

    public abstract Builder zone(ZoneId value);

    public abstract Builder lineBreakReplacement(String value);

    public abstract TypeRules build();
  }
}
