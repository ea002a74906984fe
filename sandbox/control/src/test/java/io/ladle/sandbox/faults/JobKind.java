package io.ladle.sandbox.faults;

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
  UPSERT_ID;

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

  boolean readsWholeTable() {
    return !isExport() && !isIncremental();
  }

  /** Whether to give the command twice is to ask for its rows twice. */
  boolean addsAgain() {
    return List.of(APPEND, VALUE, VALUE_WINDOWS, INSERT).contains(this);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
