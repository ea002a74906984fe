package io.ladle.sandbox.faults;

import io.ladle.sandbox.faults.Trial.Store;
import java.util.List;
import java.util.Locale;

/** The command lines that are put to the test. The parts of a name are its traits. */
enum JobKind {
  NEW,
  REPLACE,
  APPEND,
  APPEND_ID,
  VALUE,
  VALUE_ID,
  VALUE_WINDOWS,
  VALUE_WINDOWS_ID,
  VALUE_MERGE,
  WATERMARK,
  WATERMARK_ID,
  WATERMARK_WINDOWS,
  WATERMARK_WINDOWS_ID,
  WATERMARK_MERGE,
  WATERMARK_MERGE_ID,
  INSERT,
  INSERT_ID,
  UPSERT,
  UPSERT_ID,
  INSERT_BATCHED,
  INSERT_BATCHED_ID,
  UPSERT_BATCHED,
  HIVE_APPEND,
  HIVE_APPEND_ID,
  HIVE_VALUE_WINDOWS,
  HIVE_WATERMARK_WINDOWS,
  HIVE_WATERMARK_WINDOWS_ID;

  Job create(Trial trial) throws Exception {
    if (isExport()) {
      return new ExportJob(trial);
    }
    if (isIncremental()) {
      return new IncrementalJob(trial);
    }
    return has("APPEND") ? new AppendJob(trial) : new CopyJob(trial);
  }

  boolean has(String trait) {
    return List.of(name().split("_")).contains(trait);
  }

  boolean hasRunId() {
    return has("ID");
  }

  boolean isExport() {
    return has("INSERT") || has("UPSERT");
  }

  boolean isIncremental() {
    return has("VALUE") || has("WATERMARK");
  }

  /** Hive must see the same files as the job. */
  Store storeFor(Store wanted) {
    return has("HIVE") ? Store.HDFS : wanted;
  }

  boolean readsWholeTable() {
    return !isExport() && !isIncremental();
  }

  /** Whether to give the command twice is to ask for its rows twice. */
  boolean addsAgain() {
    return !hasRunId() && !has("MERGE") && (has("APPEND") || has("VALUE") || has("INSERT"));
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
