package io.ladle.engine.format.parquet;

import io.airlift.compress.Compressor;
import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import io.ladle.engine.LadleException;
import io.ladle.engine.format.StreamCodecs;
import io.ladle.engine.plan.Compression;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Locale;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Compresses pages with none of the native libraries that parquet-java would load. */
final class PageCodec {
  private final CompressionCodecName name;

  PageCodec(CompressionCodecName name) {
    this.name = name;
  }

  static CompressionCodecName nameOf(Compression codec) {
    switch (codec) {
      case NONE:
        return CompressionCodecName.UNCOMPRESSED;
      case SNAPPY:
        return CompressionCodecName.SNAPPY;
      case GZIP:
        return CompressionCodecName.GZIP;
      case ZSTD:
        return CompressionCodecName.ZSTD;
      case LZ4:
        return CompressionCodecName.LZ4_RAW;
      default:
        throw LadleException.usage(
            "Parquet has no codec "
                + codec.name().toLowerCase(Locale.ROOT)
                + ". Use snappy, gzip, zstd, lz4 or none.");
    }
  }

  CompressionCodecName name() {
    return name;
  }

  boolean isReadable() {
    return name != CompressionCodecName.BROTLI && name != CompressionCodecName.LZO;
  }

  /** Returns a new array, made from the first {@code length} bytes. */
  byte[] compress(byte[] page, int length) throws IOException {
    switch (name) {
      case SNAPPY:
        return compress(new SnappyCompressor(), page, length);
      case ZSTD:
        return compress(new ZstdCompressor(), page, length);
      case LZ4_RAW:
        return compress(new Lz4Compressor(), page, length);
      case GZIP:
        ByteArrayOutputStream packed = new ByteArrayOutputStream(length / 2);
        try (OutputStream out = StreamCodecs.compress(Compression.GZIP, packed)) {
          out.write(page, 0, length);
        }
        return packed.toByteArray();
      default:
        return Arrays.copyOf(page, length);
    }
  }

  private static byte[] compress(Compressor compressor, byte[] page, int length) {
    byte[] packed = new byte[compressor.maxCompressedLength(length)];
    return Arrays.copyOf(packed, compressor.compress(page, 0, length, packed, 0, packed.length));
  }

  /** Returns the {@code size} bytes that are packed from {@code start} to the array's end. */
  byte[] decompress(byte[] packed, int start, int size) {
    switch (name) {
      case SNAPPY:
        return decompress(new SnappyDecompressor(), packed, start, size);
      case ZSTD:
        return decompress(new ZstdDecompressor(), packed, start, size);
      case LZ4_RAW:
        return decompress(new Lz4Decompressor(), packed, start, size);
      case LZ4:
        return decompress(Compression.LZ4, packed, start, size);
      case GZIP:
        return decompress(Compression.GZIP, packed, start, size);
      default:
        return decompress(Compression.NONE, packed, start, size);
    }
  }

  private static byte[] decompress(Decompressor codec, byte[] packed, int start, int size) {
    byte[] page = new byte[size];
    if (size > 0 && codec.decompress(packed, start, packed.length - start, page, 0, size) != size) {
      throw new BadPageException("a page is shorter than its header says");
    }
    return page;
  }

  private static byte[] decompress(Compression codec, byte[] packed, int start, int size) {
    byte[] page = new byte[size];
    if (size == 0) {
      return page;
    }
    try (DataInputStream in =
        new DataInputStream(
            StreamCodecs.decompress(
                codec, new ByteArrayInputStream(packed, start, packed.length - start)))) {
      in.readFully(page);
      // Gzip compares its checksum only at the end.
      if (in.read() >= 0) {
        throw new BadPageException("a page is longer than its header says");
      }
      return page;
    } catch (IOException e) {
      throw new BadPageException("a page cannot be decompressed", e);
    }
  }
}
