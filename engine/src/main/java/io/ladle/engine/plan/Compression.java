package io.ladle.engine.plan;

/** The codecs, none of which needs a native library. */
public enum Compression {
  NONE,
  GZIP,
  DEFLATE,
  BZIP2,
  SNAPPY,
  LZ4,
  ZSTD
}
