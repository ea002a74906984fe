package io.ladle.engine.plan;

/** The kinds of data file. */
public enum FileType {
  TEXT,
  SEQUENCE,
  AVRO,
  PARQUET,
  ORC
}
