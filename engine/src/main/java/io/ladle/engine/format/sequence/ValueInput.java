package io.ladle.engine.format.sequence;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.Excerpt;
import io.ladle.engine.format.StreamCodecs;
import io.ladle.engine.fs.InputFile;
import io.ladle.engine.plan.Compression;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/** The values of a SequenceFile as bytes, whatever its keys are and however it is compressed. */
final class ValueInput implements Closeable {
  private static final int BUFFER = 64 * 1024;

  private final InputFile file;
  private final DataInputStream input;
  private final byte[] sync = new byte[Layout.SYNC_BYTES];
  private final ByteVector stored = new ByteVector();
  private final ByteVector values = new ByteVector();
  private final ByteVector lengthBytes = new ByteVector();
  private final DataInputBuffer lengths = new DataInputBuffer();
  private final DataInputBuffer value = new DataInputBuffer();
  private String valueClass = "";
  private Compression codec = Compression.NONE;
  private boolean inBlocks;
  private long leftInBlock;
  private int positionInBlock;
  private long record;

  private ValueInput(InputFile file) throws IOException {
    this.file = file;
    input = new DataInputStream(new BufferedInputStream(file.open(), BUFFER));
  }

  static ValueInput open(InputFile file) throws IOException {
    ValueInput values = new ValueInput(file);
    try {
      values.readHeader();
      return values;
    } catch (EOFException e) {
      values.close();
      throw values.damaged("its header is incomplete");
    } catch (IOException | RuntimeException e) {
      values.close();
      throw e;
    }
  }

  private void readHeader() throws IOException {
    int version = input.readInt() & 0xff;
    if (version != Layout.VERSION) {
      throw unsupported("is a SequenceFile of version " + version);
    }
    readSized();
    valueClass = readString();
    boolean compressed = input.readBoolean();
    inBlocks = input.readBoolean();
    if (compressed) {
      String name = readString();
      codec =
          Layout.codecOf(name).orElseThrow(() -> unsupported("has the codec " + Excerpt.of(name)));
    }
    for (long texts = 2L * input.readInt(); texts > 0; texts--) {
      readSized();
    }
    input.readFully(sync);
    // Sqoop's classes are named after tables or by users, so no other name rules a file out.
    if (valueClass.startsWith("org.apache.hadoop.") && !holdsText()) {
      throw unsupported("has values of class " + valueClass);
    }
  }

  private String readString() throws IOException {
    readSized();
    return new String(stored.array(), 0, stored.size(), UTF_8);
  }

  private void readSized() throws IOException {
    readStored(WritableUtils.readVLong(input));
  }

  private void readStored(long size) throws IOException {
    if (size < 0 || size > Math.min(file.length(), Integer.MAX_VALUE)) {
      throw new EOFException();
    }
    stored.setSize(0);
    input.readFully(stored.reserve(size), 0, (int) size);
    stored.setSize((int) size);
  }

  boolean holdsText() {
    return valueClass.equals(Layout.TEXT);
  }

  String valueClass() {
    return valueClass;
  }

  /** Returns the serialized value that {@link #next} found. The buffer is always the same one. */
  DataInputBuffer value() {
    return value;
  }

  /** Returns the current record's number, counted from 1. */
  long record() {
    return record;
  }

  /** Moves to the next record, or returns false at the end of the file. */
  boolean next() throws IOException {
    try {
      boolean found = inBlocks ? nextInBlock() : nextAlone();
      record += found ? 1 : 0;
      return found;
    } catch (EOFException e) {
      throw damaged("the data after record " + record + " is incomplete");
    }
  }

  private boolean nextAlone() throws IOException {
    while (hasBytes()) {
      int length = input.readInt();
      if (length == Layout.SYNC_ESCAPE) {
        checkSync();
        continue;
      }
      int keyLength = input.readInt();
      readStored(keyLength);
      readStored((long) length - keyLength);
      ByteVector bytes = codec == Compression.NONE ? stored : decompress(values);
      value.reset(bytes.array(), 0, bytes.size());
      return true;
    }
    return false;
  }

  private boolean nextInBlock() throws IOException {
    while (leftInBlock == 0) {
      if (positionInBlock != values.size()) {
        throw damaged("a block goes on after record " + record + ", which is its last");
      }
      if (!hasBytes()) {
        return false;
      }
      readBlock();
    }
    long length = WritableUtils.readVLong(lengths);
    if (length < 0 || length > values.size() - positionInBlock) {
      throw new EOFException();
    }
    value.reset(values.array(), positionInBlock, (int) length);
    positionInBlock += (int) length;
    leftInBlock--;
    return true;
  }

  private void readBlock() throws IOException {
    input.readInt();
    checkSync();
    positionInBlock = 0;
    leftInBlock = WritableUtils.readVLong(input);
    // The lengths of the keys, and the keys.
    readSized();
    readSized();
    readSized();
    decompress(lengthBytes);
    lengths.reset(lengthBytes.array(), lengthBytes.size());
    readSized();
    decompress(values);
  }

  private boolean hasBytes() throws IOException {
    input.mark(1);
    boolean more = input.read() >= 0;
    input.reset();
    return more;
  }

  private void checkSync() throws IOException {
    byte[] marker = new byte[sync.length];
    input.readFully(marker);
    if (!Arrays.equals(marker, sync)) {
      throw damaged("the marker after record " + record + " is not the file's");
    }
  }

  private ByteVector decompress(ByteVector out) {
    out.setSize(0);
    try (InputStream in =
        StreamCodecs.decompress(
            codec, new ByteArrayInputStream(stored.array(), 0, stored.size()))) {
      out.appendAll(in);
      return out;
    } catch (IOException | RuntimeException e) {
      throw damaged("the data after record " + record + " cannot be decompressed");
    }
  }

  /** Describes what is wrong with the current record. */
  LadleException failure(String problem, @Nullable Remedy remedy) {
    return LadleException.data("Record " + record + " of " + file + ": " + problem + ".", remedy);
  }

  private LadleException damaged(String sign) {
    return LadleException.data(file + " is cut short or damaged: " + sign + ".", null);
  }

  private LadleException unsupported(String fact) {
    return LadleException.data(file + " " + fact + ", which Ladle does not read.", null);
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
