package io.ladle.engine.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.CellWriting;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** A field of a file's records: the column that it is, and how its values become cells. */
final class StoredField {
  /** Decodes one value that is not NULL. */
  private interface Decoding {
    void read(BinaryDecoder in, ColumnBatch batch, int row, int column) throws IOException;
  }

  private static final int UUID_BYTES = 16;

  private final Schema schema;
  private final WriterClock clock;
  private final CellWriting cells = new CellWriting();
  private final boolean union;
  private final boolean[] isNull;
  private Column column;
  private String typeName = "union of several types";
  private @Nullable Decoding decoding;

  StoredField(Schema.Field field, WriterClock clock) {
    this.clock = clock;
    schema = field.schema();
    String name = StringUtils.defaultIfEmpty(field.getProp(RecordSchema.COLUMN_NAME), field.name());
    column = Column.of(name, DataType.TEXT);
    union = schema.isUnion();
    List<Schema> branches = union ? schema.getTypes() : Collections.singletonList(schema);
    isNull = new boolean[branches.size()];
    for (int i = 0; i < isNull.length; i++) {
      isNull[i] = branches.get(i).getType() == Schema.Type.NULL;
    }
    List<Schema> values =
        branches.stream()
            .filter(branch -> branch.getType() != Schema.Type.NULL)
            .collect(Collectors.toList());
    if (values.isEmpty()) {
      decoding = (in, batch, row, index) -> batch.setNull(row, index);
    } else if (values.size() == 1) {
      choose(values.get(0));
    }
  }

  static List<Column> columns(List<StoredField> fields) {
    return fields.stream().map(StoredField::column).collect(Collectors.toList());
  }

  Column column() {
    return column;
  }

  boolean isReadable() {
    return decoding != null;
  }

  String typeName() {
    return typeName;
  }

  void skip(BinaryDecoder in) throws IOException {
    GenericDatumReader.skip(schema, in);
  }

  void read(BinaryDecoder in, ColumnBatch batch, int row, int index) throws IOException {
    if (union && isNull[in.readIndex()]) {
      batch.setNull(row, index);
    } else {
      Objects.requireNonNull(decoding).read(in, batch, row, index);
    }
  }

  private void choose(Schema type) {
    String logical = Objects.toString(type.getProp("logicalType"), "");
    typeName = logical.isEmpty() ? type.getType().getName() : logical;
    switch (type.getType()) {
      case BOOLEAN:
        use(DataType.BOOLEAN, (in, b, row, c) -> cells.setBoolean(b, row, c, in.readBoolean()));
        break;
      case INT:
      case LONG:
        chooseForNumber(logical, type.getType() == Schema.Type.INT ? Integer.SIZE : Long.SIZE);
        break;
      case FLOAT:
        use(DataType.FLOAT, (in, b, row, c) -> cells.setFloat(b, row, c, in.readFloat()));
        break;
      case DOUBLE:
        use(DataType.DOUBLE, (in, b, row, c) -> cells.setDouble(b, row, c, in.readDouble()));
        break;
      case STRING:
        use(DataType.TEXT, (in, b, row, c) -> copy(in, in.readLong(), b, row, c));
        break;
      case ENUM:
        byte[][] symbols =
            type.getEnumSymbols().stream().map(s -> s.getBytes(UTF_8)).toArray(byte[][]::new);
        use(DataType.TEXT, (in, b, row, c) -> b.set(row, c, symbols[in.readEnum()]));
        break;
      case BYTES:
        chooseForBytes(type, logical, (in, b, row, c) -> copy(in, in.readLong(), b, row, c));
        break;
      case FIXED:
        chooseForBytes(type, logical, (in, b, row, c) -> copy(in, type.getFixedSize(), b, row, c));
        break;
      default:
        break;
    }
  }

  private void chooseForNumber(String logical, int bits) {
    if (logical.equals("date")) {
      use(DataType.DATE, (in, b, row, c) -> cells.setDate(b, row, c, clock.day(in.readInt())));
    } else if (logical.matches("(time|timestamp|local-timestamp)-(millis|micros|nanos)")) {
      TimeUnit unit =
          logical.endsWith("millis")
              ? TimeUnit.MILLISECONDS
              : logical.endsWith("micros") ? TimeUnit.MICROSECONDS : TimeUnit.NANOSECONDS;
      chooseForTime(logical, unit);
    } else {
      column = column.as(DataType.INTEGER, bits, 0);
      decoding = (in, b, row, c) -> cells.setLong(b, row, c, in.readLong());
    }
  }

  private void chooseForTime(String logical, TimeUnit unit) {
    if (logical.startsWith("time-")) {
      use(DataType.TIME, (in, b, row, c) -> cells.setTime(b, row, c, unit.toNanos(in.readLong())));
    } else if (logical.startsWith("local-")) {
      use(
          DataType.TIMESTAMP,
          (in, b, row, c) -> cells.setTimestamp(b, row, c, in.readLong(), unit));
    } else {
      long perSecond = unit.convert(1, TimeUnit.SECONDS);
      use(
          clock.holdsWallClock() ? DataType.TIMESTAMP : DataType.INSTANT,
          (in, b, row, c) -> {
            long count = in.readLong();
            int nano = (int) unit.toNanos(Math.floorMod(count, perSecond));
            cells.setTimestamp(b, row, c, clock.second(Math.floorDiv(count, perSecond)), nano);
          });
    }
  }

  private void chooseForBytes(Schema type, String logical, Decoding raw) {
    if (logical.equals("decimal")) {
      int scale = numberProperty(type, "scale");
      column = column.as(DataType.DECIMAL, numberProperty(type, "precision"), scale);
      decoding =
          (in, b, row, c) -> {
            raw.read(in, b, row, c);
            cells.setDecimal(b, row, c, bytesOf(b, row, c), scale);
          };
    } else if (logical.equals("uuid")
        && type.getType() == Schema.Type.FIXED
        && type.getFixedSize() == UUID_BYTES) {
      use(
          DataType.TEXT,
          (in, b, row, c) -> {
            raw.read(in, b, row, c);
            ByteBuffer halves = bytesOf(b, row, c);
            b.setAscii(row, c, new UUID(halves.getLong(), halves.getLong()).toString());
          });
    } else if (!logical.equals("duration") && !logical.equals("big-decimal")) {
      use(DataType.BINARY, raw);
    }
  }

  private void use(DataType type, Decoding chosen) {
    column = column.as(type);
    decoding = chosen;
  }

  /** Schemas written by hand often have these numbers in quotes, which Hive accepts. */
  private static int numberProperty(Schema type, String name) {
    return NumberUtils.toInt(String.valueOf(type.getObjectProp(name)));
  }

  private static ByteBuffer bytesOf(ColumnBatch batch, int row, int column) {
    return ByteBuffer.wrap(
        batch.bytes().array(), batch.start(row, column), batch.length(row, column));
  }

  private static void copy(BinaryDecoder in, long length, ColumnBatch batch, int row, int column)
      throws IOException {
    if (length < 0 || length > in.inputStream().available()) {
      throw new EOFException();
    }
    ByteVector bytes = batch.bytes();
    int start = bytes.size();
    in.readFixed(bytes.reserve(length), start, (int) length);
    bytes.setSize(start + (int) length);
    batch.setSlice(row, column, start, (int) length);
  }
}
