package io.ladle.engine.format;

import com.google.auto.value.AutoValue;
import io.ladle.engine.batch.Column;
import io.ladle.engine.plan.Compression;
import io.ladle.engine.plan.TextFormat;
import io.ladle.engine.plan.TypeRules;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** What a format is told about a run. */
@AutoValue
public abstract class FormatSettings {
  public static FormatSettings of(
      String table,
      TextFormat text,
      Optional<Compression> compression,
      int writers,
      Configuration configuration) {
    long share = Runtime.getRuntime().maxMemory() / 3 / writers;
    return new AutoValue_FormatSettings(
        table,
        text,
        compression,
        share,
        configuration,
        TypeRules.builder().build(),
        Collections.emptyList(),
        0);
  }

  public final FormatSettings with(TypeRules types, List<Column> databaseColumns) {
    return new AutoValue_FormatSettings(
        table(),
        text(),
        compression(),
        writerMemory(),
        configuration(),
        types,
        databaseColumns,
        hiveVersion());
  }

  public final FormatSettings with(TextFormat text) {
    return new AutoValue_FormatSettings(
        table(),
        text,
        compression(),
        writerMemory(),
        configuration(),
        types(),
        databaseColumns(),
        hiveVersion());
  }

  public final FormatSettings forHive(int version) {
    return new AutoValue_FormatSettings(
        table(),
        text(),
        compression(),
        writerMemory(),
        configuration(),
        types(),
        databaseColumns(),
        version);
  }

  /** The table's name, for a format that names its records. */
  public abstract String table();

  public abstract TextFormat text();

  /** Empty means the format's own default. */
  public abstract Optional<Compression> compression();

  /** How much of the heap one writer may fill with rows that it has not yet written. */
  public abstract long writerMemory();

  public abstract Configuration configuration();

  public abstract TypeRules types();

  /** An import's columns before any was renamed or converted, for a format that records them. */
  public abstract List<Column> databaseColumns();

  /**
   * The major version of the Hive that is to read the files, which limits their timestamps; or 0.
   */
  public abstract int hiveVersion();

  public final boolean isForHive() {
    return hiveVersion() > 0;
  }
}
