package io.ladle.engine.plan;

import com.google.auto.value.AutoValue;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;

/** The Hive table that an import fills. */
@AutoValue
public abstract class HivePlan {
  /** When the table is created. */
  public enum Creation {
    IF_MISSING,
    NEVER,
    /** It must not exist yet. */
    ALWAYS,
    /** In place of the one that exists, once the new one is complete. */
    AGAIN
  }

  public static Builder builder(HiveName name) {
    return new AutoValue_HivePlan.Builder()
        .name(name)
        .creation(Creation.IF_MISSING)
        .overwrites(false)
        .addsColumns(false)
        .escapesNewText(true)
        .columnTypes(Collections.emptyMap());
  }

  public abstract HiveName name();

  public abstract Creation creation();

  /**
   * Whether the partitions that get rows, or the whole of a table with none, lose their old ones.
   */
  public abstract boolean overwrites();

  /** Whether the source's columns that the table lacks are added to it. */
  public abstract boolean addsColumns();

  /** Where the table's files are. A new table with a location is external. */
  public abstract Optional<String> location();

  /** Hive's types for new columns, by name. */
  public abstract Map<String, String> columnTypes();

  /** The DDL that says how a new table is stored. */
  public abstract Optional<String> storageClause();

  /** The format that was asked for. A table that exists must have it. */
  public abstract Optional<FileType> fileType();

  /** Whether a new text table declares an escape character without being asked to. */
  public abstract boolean escapesNewText();

  public abstract Builder toBuilder();

  /** Builds a {@link HivePlan}. */
  @AutoValue.Builder
  public abstract static class Builder {
    public abstract Builder name(HiveName value);

    public abstract Builder creation(Creation value);

    public abstract Builder overwrites(boolean value);

    public abstract Builder addsColumns(boolean value);

    public abstract Builder location(Optional<String> value);

    public abstract Builder columnTypes(Map<String, String> value);

    public abstract Builder storageClause(Optional<String> value);

    public abstract Builder fileType(Optional<FileType> value);

    public abstract Builder escapesNewText(boolean value);

    public abstract HivePlan build();
  }
}
