package io.ladle.engine.plan;

/** The kinds of data file. */
public enum FileType {
  TEXT,
  SEQUENCE,
  AVRO,
  PARQUET,
  ORC;

  /** Whether its records are delimited text. */
  public boolean isText() {
    return this == TEXT || this == SEQUENCE;
  }
}
