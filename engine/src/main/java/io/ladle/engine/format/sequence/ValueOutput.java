package io.ladle.engine.format.sequence;

import io.ladle.engine.format.StreamCodecs;
import io.ladle.engine.plan.Compression;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;

/** Writes a SequenceFile of Text values under empty keys, as Hive does. A codec works on blocks. */
final class ValueOutput implements Closeable {
  /** Hadoop's default. It is also how far apart the markers are at which a reader can start. */
  private static final int BLOCK_BYTES = 1_000_000;

  private static final int BUFFER = 64 * 1024;

  /** An empty BytesWritable is its length. */
  private static final int KEY_BYTES = Integer.BYTES;

  private final DataOutputStream file;
  private final Compression codec;
  private final byte[] sync = new byte[Layout.SYNC_BYTES];
  private final DataOutputBuffer keyLengths = new DataOutputBuffer();
  private final DataOutputBuffer keys = new DataOutputBuffer();
  private final DataOutputBuffer valueLengths = new DataOutputBuffer();
  private final DataOutputBuffer values = new DataOutputBuffer();
  private final DataOutputBuffer compressed = new DataOutputBuffer();
  private int recordsInBlock;
  private long bytesInBlock;

  ValueOutput(OutputStream out, Compression codec) throws IOException {
    this.codec = codec;
    file = new DataOutputStream(new BufferedOutputStream(out, BUFFER));
    ThreadLocalRandom.current().nextBytes(sync);
    boolean inBlocks = codec != Compression.NONE;
    file.writeBytes("SEQ");
    file.write(Layout.VERSION);
    Text.writeString(file, "org.apache.hadoop.io.BytesWritable");
    Text.writeString(file, Layout.TEXT);
    file.writeBoolean(inBlocks);
    file.writeBoolean(inBlocks);
    if (inBlocks) {
      Text.writeString(file, Layout.classOf(codec));
    }
    int metadataEntries = 0;
    file.writeInt(metadataEntries);
    file.write(sync);
  }

  void append(byte[] text, int length) throws IOException {
    int valueBytes = WritableUtils.getVIntSize(length) + length;
    if (codec == Compression.NONE) {
      file.writeInt(KEY_BYTES + valueBytes);
      file.writeInt(KEY_BYTES);
      writeRecord(file, file, text, length);
    } else {
      WritableUtils.writeVInt(keyLengths, KEY_BYTES);
      WritableUtils.writeVInt(valueLengths, valueBytes);
      writeRecord(keys, values, text, length);
    }
    recordsInBlock++;
    bytesInBlock += KEY_BYTES + valueBytes;
    if (bytesInBlock >= BLOCK_BYTES) {
      endBlock(file);
    }
  }

  private static void writeRecord(
      DataOutputStream key, DataOutputStream value, byte[] text, int length) throws IOException {
    key.writeInt(0);
    WritableUtils.writeVInt(value, length);
    value.write(text, 0, length);
  }

  private void endBlock(DataOutputStream out) throws IOException {
    out.writeInt(Layout.SYNC_ESCAPE);
    out.write(sync);
    if (codec != Compression.NONE) {
      WritableUtils.writeVInt(out, recordsInBlock);
      for (DataOutputBuffer part :
          new DataOutputBuffer[] {keyLengths, keys, valueLengths, values}) {
        compressed.reset();
        try (OutputStream packing = StreamCodecs.compress(codec, compressed)) {
          part.writeTo(packing);
        }
        WritableUtils.writeVInt(out, compressed.getLength());
        compressed.writeTo(out);
        part.reset();
      }
    }
    recordsInBlock = 0;
    bytesInBlock = 0;
  }

  @Override
  public void close() throws IOException {
    try (DataOutputStream closing = file) {
      if (recordsInBlock > 0 && codec != Compression.NONE) {
        endBlock(closing);
      }
    }
  }
}
