package io.ladle.engine.db;

import com.google.auto.value.AutoValue;
import java.util.Optional;

/** A table or view that exists, under its name as the database spells it. */
@AutoValue
public abstract class Table {
  static Table of(Optional<String> namespace, String name, String quotedName) {
    return new AutoValue_Table(namespace, name, quotedName);
  }

  /** The schema or, where there are no schemas, the catalog. */
  public abstract Optional<String> namespace();

  public abstract String name();

  /** The full name, for SQL. */
  public abstract String quotedName();
}
