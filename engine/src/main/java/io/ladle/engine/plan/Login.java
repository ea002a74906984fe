package io.ladle.engine.plan;

import com.google.auto.value.AutoValue;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;

/** How to reach a database. */
@AutoValue
public abstract class Login {
  /** The {@link #timeZone} that leaves the session in the zone that the database gives it. */
  public static final String SERVER_ZONE = "server";

  public static Builder builder(String url) {
    return new AutoValue_Login.Builder()
        .url(url)
        .properties(Collections.emptyMap())
        .readsUncommitted(false);
  }

  public abstract String url();

  public abstract Optional<String> driverClass();

  /** What the driver is given, {@code user} and {@code password} included. */
  public abstract Map<String, String> properties();

  /** The zone in which instants are written and read. Empty means UTC. */
  public abstract Optional<String> timeZone();

  /** Where a table is looked for if its name does not say. Empty means the session's own. */
  public abstract Optional<String> schema();

  public abstract boolean readsUncommitted();

  /** Returns the URL without the parts that may hold a secret. */
  public final String address() {
    return url()
        .replaceFirst("[?;].*", "")
        .replaceFirst("(//|:thin:|:oci:).*@", "$1")
        .replaceAll("(?i)(password\\d?=)[^,)]*", "$1...");
  }

  @Override
  public final String toString() {
    return address();
  }

  /** Builds a {@link Login}. */
  @AutoValue.Builder
  public abstract static class Builder {
    abstract Builder url(String value);

    public abstract Builder driverClass(Optional<String> value);

    public abstract Builder properties(Map<String, String> value);

    public abstract Builder timeZone(Optional<String> value);

    public abstract Builder schema(Optional<String> value);

    public abstract Builder readsUncommitted(boolean value);

    public abstract Login build();
  }
}
