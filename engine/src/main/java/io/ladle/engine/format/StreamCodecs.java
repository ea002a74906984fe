package io.ladle.engine.format;

import io.airlift.compress.hadoop.HadoopStreams;
import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.airlift.compress.snappy.SnappyHadoopStreams;
import io.airlift.compress.zstd.ZstdHadoopStreams;
import io.ladle.engine.plan.Compression;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.BZip2Codec;

/** Compresses whole streams as Hadoop's codecs do, with none of its native libraries. */
public final class StreamCodecs {
  /** Zlib's default level takes several times as long as the database does to send the rows. */
  public static final int DEFLATE_LEVEL = 2;

  private static final int BUFFER = 64 * 1024;

  private StreamCodecs() {}

  public static String extension(Compression codec) {
    switch (codec) {
      case NONE:
        return "";
      case GZIP:
        return ".gz";
      case BZIP2:
        return ".bz2";
      case ZSTD:
        return ".zst";
      default:
        return "." + codec.name().toLowerCase(Locale.ROOT);
    }
  }

  /** Tells a file's codec by its extension, as Hadoop does. */
  public static Compression ofFile(String name) {
    return Arrays.stream(Compression.values())
        .filter(
            codec ->
                codec != Compression.NONE
                    && name.toLowerCase(Locale.ROOT).endsWith(extension(codec)))
        .findFirst()
        .orElse(Compression.NONE);
  }

  public static OutputStream compress(Compression codec, OutputStream out) throws IOException {
    switch (codec) {
      case NONE:
        return out;
      case GZIP:
        return new GZIPOutputStream(out, BUFFER) {
          {
            def.setLevel(DEFLATE_LEVEL);
          }
        };
      case DEFLATE:
        return new DeflaterOutputStream(new BufferedOutputStream(out, BUFFER)) {
          {
            def.setLevel(DEFLATE_LEVEL);
          }
        };
      case BZIP2:
        return bzip2().createOutputStream(out);
      default:
        return blocks(codec).createOutputStream(out);
    }
  }

  public static InputStream decompress(Compression codec, InputStream in) throws IOException {
    switch (codec) {
      case NONE:
        return in;
      case GZIP:
        return new GZIPInputStream(new NeverEmpty(in), BUFFER);
      case DEFLATE:
        return new InflaterInputStream(new BufferedInputStream(in, BUFFER));
      case BZIP2:
        return bzip2().createInputStream(in);
      default:
        return blocks(codec).createInputStream(in);
    }
  }

  private static HadoopStreams blocks(Compression codec) {
    return codec == Compression.SNAPPY
        ? new SnappyHadoopStreams()
        : codec == Compression.LZ4 ? new Lz4HadoopStreams() : new ZstdHadoopStreams();
  }

  private static BZip2Codec bzip2() {
    BZip2Codec codec = new BZip2Codec();
    codec.setConf(new Configuration(false));
    return codec;
  }

  /** The JDK looks for a further gzip member only if more input is available without waiting. */
  private static final class NeverEmpty extends FilterInputStream {
    NeverEmpty(InputStream in) {
      super(in);
    }

    @Override
    public int available() {
      return 1;
    }
  }
}
