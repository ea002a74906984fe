package io.ladle.engine.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.CellReading;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryData;

/** Encodes rows straight from their batch into the blocks of an Avro data file. */
final class AvroWriter implements BatchWriter {
  private static final int BLOCK_BYTES = 256 * 1024;
  private static final int LONGEST_NUMBER = 10;

  /** The branches of a field's union, already encoded. */
  private static final int NULL = 0;

  private static final int PRESENT = 2;

  private final OutputStream file;
  private final BlockCodec codec;
  private final DataType[] types;
  private final int[] scales;
  private final byte[] sync = new byte[DataFileConstants.SYNC_SIZE];
  private final ByteVector block = new ByteVector();
  private final ByteVector compressed = new ByteVector();
  private final ByteVector framing = new ByteVector();
  private final boolean inMillis;
  private int rowsInBlock;

  AvroWriter(
      OutputStream file, Schema schema, List<Column> columns, BlockCodec codec, boolean forHive)
      throws IOException {
    this.file = file;
    this.codec = codec;
    types = columns.stream().map(Column::type).toArray(DataType[]::new);
    scales = columns.stream().mapToInt(Column::scale).toArray();
    ThreadLocalRandom.current().nextBytes(sync);
    inMillis = forHive;
    Map<String, String> header = new LinkedHashMap<>();
    header.put(DataFileConstants.SCHEMA, schema.toString());
    header.put(DataFileConstants.CODEC, codec.nameInFile());
    // Without it, Hive takes dates before 1582 for Julian ones.
    header.put(WriterClock.HIVE_PROLEPTIC, "true");
    if (forHive) {
      // Without these, Hive shifts each timestamp by its own zone.
      header.put("writer.time.zone", "UTC");
      header.put("writer.zone.conversion.legacy", "false");
    }
    writeHeader(header);
  }

  private void writeHeader(Map<String, String> header) throws IOException {
    framing.append(DataFileConstants.MAGIC);
    appendLong(framing, header.size());
    header.forEach(
        (key, value) -> {
          for (byte[] bytes : Arrays.asList(key.getBytes(UTF_8), value.getBytes(UTF_8))) {
            appendBytes(framing, bytes, 0, bytes.length);
          }
        });
    appendLong(framing, 0);
    framing.append(sync);
    file.write(framing.array(), 0, framing.size());
  }

  @Override
  public void write(ColumnBatch batch) throws IOException {
    for (int row = 0; row < batch.rows(); row++) {
      for (int column = 0; column < types.length; column++) {
        if (batch.isNull(row, column)) {
          block.append(NULL);
        } else {
          block.append(PRESENT);
          appendCell(batch, row, column);
        }
      }
      rowsInBlock++;
      if (block.size() >= BLOCK_BYTES) {
        writeBlock(file);
      }
    }
  }

  private void appendCell(ColumnBatch batch, int row, int column) {
    switch (types[column]) {
      case BOOLEAN:
        block.append(CellReading.toBoolean(batch, row, column) ? 1 : 0);
        break;
      case INTEGER:
        // An int is encoded as a long of the same value is.
        appendLong(block, CellReading.toLong(batch, row, column));
        break;
      case DECIMAL:
        appendDecimal(batch, row, column, scales[column]);
        break;
      case FLOAT:
        float single = (float) CellReading.toDouble(batch, row, column);
        block.setSize(
            block.size()
                + BinaryData.encodeFloat(single, block.reserve(Float.BYTES), block.size()));
        break;
      case DOUBLE:
        double value = CellReading.toDouble(batch, row, column);
        block.setSize(
            block.size()
                + BinaryData.encodeDouble(value, block.reserve(Double.BYTES), block.size()));
        break;
      case DATE:
        appendLong(block, CellReading.epochDay(batch, row, column));
        break;
      case TIMESTAMP:
      case INSTANT:
        long micros = CellReading.epochMicro(batch, row, column);
        appendLong(block, inMillis ? Math.floorDiv(micros, 1000L) : micros);
        break;
      default:
        appendBytes(
            block, batch.bytes().array(), batch.start(row, column), batch.length(row, column));
    }
  }

  /** Appends the shortest big-endian two's complement of the digits. */
  private void appendDecimal(ColumnBatch batch, int row, int column, int scale) {
    if (CellReading.fitsLong(batch, row, column, scale)) {
      long unscaled = CellReading.unscaled(batch, row, column, scale);
      int bits = Long.SIZE - Long.numberOfLeadingZeros(unscaled < 0 ? ~unscaled : unscaled);
      int length = bits / Byte.SIZE + 1;
      appendLong(block, length);
      for (int i = length - 1; i >= 0; i--) {
        block.append((int) (unscaled >> (Byte.SIZE * i)));
      }
    } else {
      byte[] bytes = CellReading.toDecimal(batch, row, column, scale).unscaledValue().toByteArray();
      appendBytes(block, bytes, 0, bytes.length);
    }
  }

  private static void appendLong(ByteVector out, long value) {
    out.setSize(out.size() + BinaryData.encodeLong(value, out.reserve(LONGEST_NUMBER), out.size()));
  }

  private static void appendBytes(ByteVector out, byte[] data, int start, int length) {
    appendLong(out, length);
    // With room for the row's other cells, so that a huge one is not copied again for them.
    out.reserve((long) length + BLOCK_BYTES);
    out.append(data, start, length);
  }

  private void writeBlock(OutputStream out) throws IOException {
    ByteVector stored = codec.compress(block, compressed);
    framing.setSize(0);
    appendLong(framing, rowsInBlock);
    appendLong(framing, stored.size());
    out.write(framing.array(), 0, framing.size());
    out.write(stored.array(), 0, stored.size());
    out.write(sync);
    block.setSize(0);
    rowsInBlock = 0;
  }

  @Override
  public void close() throws IOException {
    try (OutputStream closing = file) {
      if (rowsInBlock > 0) {
        writeBlock(closing);
      }
    }
  }
}
