package io.ladle.engine.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.LadleException;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.Excerpt;
import io.ladle.engine.fs.InputFile;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.InvalidNumberEncodingException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/**
 * The header and the blocks of an Avro data file. The library's own reader takes some files that
 * were cut short for whole ones.
 */
final class BlockInput implements Closeable {
  private final InputFile file;
  private final InputStream input;
  private final BinaryDecoder framing;
  private final Map<String, String> metadata = new HashMap<>();
  private final byte[] sync = new byte[DataFileConstants.SYNC_SIZE];
  private final ByteVector stored = new ByteVector();
  private final ByteVector decompressed = new ByteVector();
  private long rows;

  private BlockInput(InputFile file) throws IOException {
    this.file = file;
    input = new BufferedInputStream(file.open());
    framing = DecoderFactory.get().directBinaryDecoder(input, null);
  }

  static BlockInput open(InputFile file) throws IOException {
    BlockInput blocks = new BlockInput(file);
    try {
      blocks.readHeader();
      return blocks;
    } catch (IOException | RuntimeException e) {
      blocks.close();
      throw e;
    }
  }

  private void readHeader() throws IOException {
    try {
      framing.readFixed(new byte[DataFileConstants.MAGIC.length]);
      for (long count = framing.readMapStart(); count > 0; count = framing.mapNext()) {
        for (long entry = 0; entry < count; entry++) {
          metadata.put(readText(), readText());
        }
      }
      framing.readFixed(sync);
    } catch (EOFException | InvalidNumberEncodingException | UnsupportedOperationException e) {
      throw damaged("its header is incomplete");
    }
  }

  private String readText() throws IOException {
    readSized();
    return new String(stored.array(), 0, stored.size(), UTF_8);
  }

  private void readSized() throws IOException {
    long size = framing.readLong();
    if (size < 0 || size > Math.min(file.length(), Integer.MAX_VALUE)) {
      throw new EOFException();
    }
    stored.setSize(0);
    framing.readFixed(stored.reserve(size), 0, (int) size);
    stored.setSize((int) size);
  }

  Schema schema() {
    Schema schema;
    try {
      schema =
          new Schema.Parser()
              .setValidate(false)
              .setValidateDefaults(false)
              .parse(metadata.getOrDefault(DataFileConstants.SCHEMA, "{}"));
    } catch (AvroRuntimeException e) {
      throw damaged("its schema cannot be read");
    }
    if (schema.getType() != Schema.Type.RECORD || schema.getFields().isEmpty()) {
      throw LadleException.data(
          file + " holds values of type " + schema.getName() + ", not records with fields.", null);
    }
    return schema;
  }

  List<StoredField> fields() {
    WriterClock clock = new WriterClock(metadata);
    return schema().getFields().stream()
        .map(field -> new StoredField(field, clock))
        .collect(Collectors.toList());
  }

  /** Moves to the next block, or returns false at the end of the file. */
  boolean next() throws IOException {
    input.mark(1);
    if (input.read() < 0) {
      return false;
    }
    input.reset();
    byte[] marker = new byte[sync.length];
    try {
      rows = framing.readLong();
      readSized();
      framing.readFixed(marker);
    } catch (EOFException | InvalidNumberEncodingException e) {
      throw damaged("it ends inside a block");
    }
    if (rows < 0 || !Arrays.equals(marker, sync)) {
      throw damaged("a block does not end with the file's marker");
    }
    return true;
  }

  long rows() {
    return rows;
  }

  /** Returns the current block's encoded records. */
  ByteVector content() {
    String name = metadata.getOrDefault(DataFileConstants.CODEC, DataFileConstants.NULL_CODEC);
    BlockCodec codec =
        BlockCodec.named(name)
            .orElseThrow(
                () ->
                    LadleException.data(
                        String.format(
                            "%s has the codec %s. Ladle reads deflate, snappy, zstandard and bzip2.",
                            file, Excerpt.of(name)),
                        null));
    try {
      return codec.decompress(stored, decompressed);
    } catch (IOException | RuntimeException e) {
      throw damaged("a block cannot be decompressed");
    }
  }

  LadleException damaged(String sign) {
    return LadleException.data(file + " is cut short or damaged: " + sign + ".", null);
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
