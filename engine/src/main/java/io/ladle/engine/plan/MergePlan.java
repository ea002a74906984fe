package io.ladle.engine.plan;

import com.google.auto.value.AutoValue;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Two directories, to be merged by key into a third. */
@AutoValue
public abstract class MergePlan {
  public static Builder builder() {
    return new AutoValue_MergePlan.Builder()
        .columns(Collections.emptyList())
        .ifExists(ImportPlan.IfExists.FAIL)
        .text(TextFormat.csv().build());
  }

  public abstract String newer();

  public abstract String older();

  public abstract String target();

  public abstract ImportPlan.IfExists ifExists();

  public abstract List<String> key();

  /** Of the rows with one key, the one with the greatest value here is kept; or else the last. */
  public abstract Optional<String> checkColumn();

  /** The names of the fields, for files that have none. */
  public abstract List<String> columns();

  public abstract TextFormat text();

  /** Empty means the format's own default. */
  public abstract Optional<Compression> compression();

  /** Builds a {@link MergePlan}. */
  @AutoValue.Builder
  public abstract static class Builder {
    public abstract Builder newer(String value);

    public abstract Builder older(String value);

    public abstract Builder target(String value);

    public abstract Builder ifExists(ImportPlan.IfExists value);

    public abstract Builder key(List<String> value);

    public abstract Builder checkColumn(Optional<String> value);

    public abstract Builder columns(List<String> value);

    public abstract Builder text(TextFormat value);

    public abstract Builder compression(Optional<Compression> value);

    public abstract MergePlan build();
  }
}
