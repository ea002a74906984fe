package io.ladle.engine.plan;

import com.google.auto.value.AutoValue;
import java.util.Collections;
import java.util.List;

/** Files, to be inserted into a table. */
@AutoValue
public abstract class ExportPlan {
  public static Builder builder(Login login) {
    return new AutoValue_ExportPlan.Builder()
        .login(login)
        .columns(Collections.emptyList())
        .text(TextFormat.csv().build())
        .onLoss(OnLoss.FAIL);
  }

  public abstract Login login();

  /** A directory, a file or a glob. */
  public abstract String source();

  public abstract String table();

  /** The columns to fill, in the files' order. Empty means those that the files name, or all. */
  public abstract List<String> columns();

  public abstract TextFormat text();

  public abstract OnLoss onLoss();

  /** Builds an {@link ExportPlan}. */
  @AutoValue.Builder
  public abstract static class Builder {
    abstract Builder login(Login value);

    public abstract Builder source(String value);

    public abstract Builder table(String value);

    public abstract Builder columns(List<String> value);

    public abstract Builder text(TextFormat value);

    public abstract Builder onLoss(OnLoss value);

    public abstract ExportPlan build();
  }
}
