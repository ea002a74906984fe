package io.ladle.engine.format.avro;

import io.airlift.compress.Compressor;
import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.zstd.ZstdCompressor;
import io.ladle.engine.LadleException;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.format.StreamCodecs;
import io.ladle.engine.plan.Compression;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** Avro's codecs, named as its specification names them. The library's own need JNI. */
enum BlockCodec {
  NULL,
  DEFLATE,
  SNAPPY,
  ZSTANDARD,
  BZIP2;

  private static final int STEP = 64 * 1024;

  /** Snappy's densest element makes 64 bytes of 3. */
  private static final long SNAPPY_BEST_RATIO = 22;

  static BlockCodec of(Compression compression) {
    switch (compression) {
      case NONE:
        return NULL;
      case GZIP:
      case DEFLATE:
        return DEFLATE;
      case SNAPPY:
        return SNAPPY;
      case ZSTD:
        return ZSTANDARD;
      case BZIP2:
        return BZIP2;
      case LZ4:
        throw LadleException.usage("Avro has no codec lz4. Use snappy, zstd, deflate or bzip2.");
    }
    throw new AssertionError(compression);
  }

  static Optional<BlockCodec> named(String name) {
    return Arrays.stream(values()).filter(codec -> codec.nameInFile().equals(name)).findFirst();
  }

  String nameInFile() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns the block as it is stored: itself, or {@code spare} refilled. */
  ByteVector compress(ByteVector block, ByteVector spare) throws IOException {
    spare.setSize(0);
    switch (this) {
      case NULL:
        return block;
      case DEFLATE:
        deflate(block, spare);
        break;
      case SNAPPY:
        compressWith(new SnappyCompressor(), block, spare);
        spare.append(ByteBuffer.allocate(Integer.BYTES).putInt(checksum(block)).array());
        break;
      case ZSTANDARD:
        compressWith(new ZstdCompressor(), block, spare);
        break;
      case BZIP2:
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = StreamCodecs.compress(Compression.BZIP2, packed)) {
          out.write(block.array(), 0, block.size());
        }
        spare.append(packed.toByteArray());
        break;
    }
    return spare;
  }

  /** Returns the block's records: {@code stored} itself, or {@code spare} refilled. */
  ByteVector decompress(ByteVector stored, ByteVector spare) throws IOException {
    spare.setSize(0);
    InputStream in = new ByteArrayInputStream(stored.array(), 0, stored.size());
    switch (this) {
      case NULL:
        return stored;
      case DEFLATE:
        Inflater inflater = new Inflater(true);
        try {
          drain(new InflaterInputStream(in, inflater, STEP), spare);
        } finally {
          inflater.end();
        }
        break;
      case SNAPPY:
        unsnap(stored, spare);
        break;
      case ZSTANDARD:
        drain(StreamCodecs.decompress(Compression.ZSTD, in), spare);
        break;
      case BZIP2:
        drain(StreamCodecs.decompress(Compression.BZIP2, in), spare);
        break;
    }
    return spare;
  }

  private static void deflate(ByteVector block, ByteVector out) {
    Deflater deflater = new Deflater(StreamCodecs.DEFLATE_LEVEL, true);
    try {
      deflater.setInput(block.array(), 0, block.size());
      deflater.finish();
      while (!deflater.finished()) {
        out.setSize(out.size() + deflater.deflate(out.reserve(STEP), out.size(), STEP));
      }
    } finally {
      deflater.end();
    }
  }

  private static void compressWith(Compressor compressor, ByteVector block, ByteVector out) {
    int most = compressor.maxCompressedLength(block.size());
    out.setSize(compressor.compress(block.array(), 0, block.size(), out.reserve(most), 0, most));
  }

  private static void unsnap(ByteVector stored, ByteVector out) throws IOException {
    int end = stored.size() - Integer.BYTES;
    int length = SnappyDecompressor.getUncompressedLength(stored.array(), 0);
    if (length > SNAPPY_BEST_RATIO * end) {
      throw new IOException("The length is impossible");
    }
    out.setSize(
        new SnappyDecompressor()
            .decompress(stored.array(), 0, end, out.reserve(length), 0, length));
    if (ByteBuffer.wrap(stored.array()).getInt(end) != checksum(out)) {
      throw new IOException("The checksum differs");
    }
  }

  private static int checksum(ByteVector block) {
    CRC32 crc = new CRC32();
    crc.update(block.array(), 0, block.size());
    return (int) crc.getValue();
  }

  private static void drain(InputStream source, ByteVector out) throws IOException {
    try (InputStream in = source) {
      out.appendAll(in);
    }
  }
}
