package io.ladle.engine.plan;

import com.google.auto.value.AutoValue;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Files, to be written into a table or passed to a procedure. */
@AutoValue
public abstract class ExportPlan {
  public static Builder builder(Login login) {
    return new AutoValue_ExportPlan.Builder()
        .login(login)
        .columns(Collections.emptyList())
        .updateKey(Collections.emptyList())
        .insertsUnmatched(false)
        .clearsStagingTable(false)
        .skippedRecords(0)
        .threads(4)
        .validates(false)
        .text(TextFormat.csv().build())
        .types(TypeRules.builder().build())
        .onLoss(OnLoss.FAIL);
  }

  public abstract Login login();

  /** How to reach HiveServer2, if that is known. */
  public abstract Optional<Login> hiveLogin();

  /** A directory, a file or a glob. Present unless {@link #hive} is. */
  public abstract Optional<String> source();

  public abstract Optional<HiveName> hive();

  /** Present unless {@link #procedure} is. */
  public abstract Optional<String> table();

  public abstract Optional<String> procedure();

  /** The columns to fill, in the files' order. Empty means those that the files name, or all. */
  public abstract List<String> columns();

  /** The columns that find the row to update. Empty means that every record is inserted. */
  public abstract List<String> updateKey();

  public abstract boolean insertsUnmatched();

  /** A table that takes the rows first, so that the target is locked only while they are moved. */
  public abstract Optional<String> stagingTable();

  public abstract boolean clearsStagingTable();

  /** Records between commits. Empty means one transaction. */
  public abstract OptionalLong commitInterval();

  /** Records at the start that an earlier run has committed. */
  public abstract long skippedRecords();

  /** The most threads that convert batches. */
  public abstract int threads();

  public abstract TextFormat text();

  public abstract TypeRules types();

  public abstract OnLoss onLoss();

  /** What a scheduler calls this run in all its attempts. */
  public abstract Optional<String> runId();

  public abstract OptionalLong rowsPerSecond();

  /** Whether the table's rows are compared with the input's before the commit. */
  public abstract boolean validates();

  /** Names what is read for a message. */
  public final String origin() {
    return source().orElseGet(() -> "the Hive table " + hive().map(HiveName::toString).orElse(""));
  }

  /** Names the table or the procedure for a message. */
  public final String destination() {
    return procedure().map(name -> "procedure " + name).orElse("table " + table().orElse(""));
  }

  public abstract Builder toBuilder();

  /** Builds an {@link ExportPlan}. */
  @AutoValue.Builder
  public abstract static class Builder {
    public abstract Builder login(Login value);

    public abstract Builder hiveLogin(Optional<Login> value);

    public abstract Builder source(String value);

    public abstract Builder hive(HiveName value);

    public abstract Builder table(String value);

    public abstract Builder procedure(String value);

    public abstract Builder columns(List<String> value);

    public abstract Builder updateKey(List<String> value);

    public abstract Builder insertsUnmatched(boolean value);

    public abstract Builder stagingTable(String value);

    public abstract Builder clearsStagingTable(boolean value);

    public abstract Builder commitInterval(long value);

    public abstract Builder skippedRecords(long value);

    public abstract Builder threads(int value);

    public abstract Builder text(TextFormat value);

    public abstract Builder types(TypeRules value);

    public abstract Builder onLoss(OnLoss value);

    public abstract Builder runId(Optional<String> value);

    public abstract Builder rowsPerSecond(long value);

    public abstract Builder validates(boolean value);

    public abstract ExportPlan build();
  }
}
