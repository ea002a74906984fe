package io.ladle.engine.plan;

import com.google.auto.value.AutoValue;
import io.ladle.engine.Digest;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A table or a query, to be copied into a directory. */
@AutoValue
public abstract class ImportPlan {
  /** Stands in a query where Sqoop would put a split's range. */
  public static final String CONDITIONS = "$CONDITIONS";

  /** What to do when the target directory is already there. */
  public enum IfExists {
    FAIL,
    APPEND,
    REPLACE
  }

  public static Builder builder(Login login) {
    return new AutoValue_ImportPlan.Builder()
        .login(login)
        .columns(Collections.emptyList())
        .connections(4)
        .fetchSize(1000)
        .sharesSnapshot(true)
        .validates(false)
        .isTrial(false)
        .mergeKey(Collections.emptyList())
        .fileType(FileType.TEXT)
        .types(TypeRules.builder().build())
        .ifExists(IfExists.FAIL)
        .text(TextFormat.csv().build())
        .onLoss(OnLoss.FAIL);
  }

  public abstract Login login();

  /** How to reach HiveServer2, if that is known. */
  public abstract Optional<Login> hiveLogin();

  /** Present unless {@link #query} is. */
  public abstract Optional<String> table();

  public abstract Optional<String> query();

  /** Empty means all. */
  public abstract List<String> columns();

  public abstract Optional<String> where();

  /** Empty means the first column of the primary key. */
  public abstract Optional<String> splitBy();

  /** Gives the least and the greatest key to import. Rows whose key is NULL are imported too. */
  public abstract Optional<String> boundaryQuery();

  /** Rows at a time, for a driver that fetches in groups. */
  public abstract int fetchSize();

  /** The most connections that read at once. */
  public abstract int connections();

  public abstract String target();

  public abstract IfExists ifExists();

  public abstract TextFormat text();

  public abstract FileType fileType();

  /** Empty means the format's own default. */
  public abstract Optional<Compression> compression();

  public abstract TypeRules types();

  public abstract OnLoss onLoss();

  /** Present if the rows go into a table, for which {@link #target} is no more than a hint. */
  public abstract Optional<HivePlan> hive();

  /** What a scheduler calls this run in all its attempts. */
  public abstract Optional<String> runId();

  /** False lets each chunk be read at a moment of its own. */
  public abstract boolean sharesSnapshot();

  public abstract OptionalLong rowsPerSecond();

  public abstract Optional<Increment> increment();

  /**
   * The columns by which new rows replace those that the target has. Empty means that none does.
   */
  public abstract List<String> mergeKey();

  /** Whether the staged rows are read back and compared with the source's. */
  public abstract boolean validates();

  /** Whether the rows are only converted and checked, and nothing is written or remembered. */
  public abstract boolean isTrial();

  /** Returns the trial of all the rows that this plan's runs may read. It takes no lock. */
  public final ImportPlan asTrial() {
    return toBuilder()
        .isTrial(true)
        .increment(Optional.empty())
        .sharesSnapshot(false)
        .validates(false)
        .target(".")
        .build();
  }

  /** Tells the plans that select the same rows from others. */
  public final String selectionDigest() {
    return Digest.of(
        login().address(),
        login().schema().orElse(""),
        table().orElse(""),
        query().orElse(""),
        where().orElse(""),
        boundaryQuery().orElse(""));
  }

  public abstract Builder toBuilder();

  /** Names where the rows go for a message. */
  public final String destination() {
    return hive().map(table -> "the Hive table " + table.name()).orElse(target());
  }

  /** Names the table or the query for a message. */
  public final String source() {
    return table().map(name -> "table " + name).orElse("the query");
  }

  /** Builds an {@link ImportPlan}. */
  @AutoValue.Builder
  public abstract static class Builder {
    public abstract Builder login(Login value);

    public abstract Builder hiveLogin(Optional<Login> value);

    public abstract Builder table(String value);

    public abstract Builder query(String value);

    public abstract Builder columns(List<String> value);

    public abstract Builder where(String value);

    public abstract Builder splitBy(String value);

    public abstract Builder connections(int value);

    public abstract Builder target(String value);

    public abstract Builder ifExists(IfExists value);

    public abstract Builder text(TextFormat value);

    public abstract Builder compression(Compression value);

    public abstract Builder fileType(FileType value);

    public abstract Builder types(TypeRules value);

    public abstract Builder boundaryQuery(String value);

    public abstract Builder fetchSize(int value);

    public abstract Builder onLoss(OnLoss value);

    public abstract Builder hive(HivePlan value);

    public abstract Builder runId(Optional<String> value);

    public abstract Builder sharesSnapshot(boolean value);

    public abstract Builder rowsPerSecond(long value);

    public abstract Builder increment(Increment value);

    abstract Builder increment(Optional<Increment> value);

    abstract Builder isTrial(boolean value);

    public abstract Builder mergeKey(List<String> value);

    public abstract Builder validates(boolean value);

    public abstract ImportPlan build();
  }
}
