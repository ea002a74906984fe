package io.ladle.engine.format.sequence;

import io.ladle.engine.plan.Compression;
import java.util.Arrays;
import java.util.Optional;

/** The constants of a SequenceFile's layout. */
final class Layout {
  /** The version that every Hadoop release writes. */
  static final int VERSION = 6;

  static final String TEXT = "org.apache.hadoop.io.Text";

  /** Stands where a record's length would, before the file's marker. */
  static final int SYNC_ESCAPE = -1;

  static final int SYNC_BYTES = 16;

  private Layout() {}

  static String classOf(Compression codec) {
    return "org.apache.hadoop.io.compress." + shortName(codec) + "Codec";
  }

  static Optional<Compression> codecOf(String className) {
    String usual = className.replace(".DeflateCodec", ".DefaultCodec");
    return Arrays.stream(Compression.values())
        .filter(codec -> codec != Compression.NONE && classOf(codec).equals(usual))
        .findFirst();
  }

  private static String shortName(Compression codec) {
    switch (codec) {
      case GZIP:
        return "Gzip";
      case DEFLATE:
        return "Default";
      case BZIP2:
        return "BZip2";
      case SNAPPY:
        return "Snappy";
      case LZ4:
        return "Lz4";
      case ZSTD:
        return "ZStandard";
      case NONE:
        break;
    }
    throw new AssertionError(codec);
  }
}
