package io.ladle.engine.format.avro;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.UnreadableValue;
import java.io.IOException;
import java.time.DateTimeException;
import java.util.List;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;

/** Decodes a file's records straight into batches, and skips the fields that are not wanted. */
final class AvroReader implements BatchReader {
  /** What Sqoop stores in place of a large BLOB, which it keeps in a file of its own. */
  private static final byte[] EXTERNAL_LOB = "externalLob(lf,_lob/".getBytes(US_ASCII);

  private final BlockInput blocks;
  private final String file;
  private final StoredField[] fields;

  /** The column that each field fills, or -1. */
  private final int[] columnOf;

  private BinaryDecoder block = DecoderFactory.get().binaryDecoder(new byte[0], null);
  private long rowsLeft;
  private long record;

  AvroReader(BlockInput blocks, String file, List<Column> wanted) {
    this.blocks = blocks;
    this.file = file;
    fields = blocks.fields().toArray(new StoredField[0]);
    columnOf = new int[fields.length];
    List<String> names = Column.names(wanted);
    for (int i = 0; i < fields.length; i++) {
      String name = fields[i].column().name();
      columnOf[i] = names.indexOf(name);
      if (columnOf[i] >= 0 && !fields[i].isReadable()) {
        throw LadleException.data(
            String.format(
                "Column %s of %s has the type %s, which Ladle does not export.",
                name, file, fields[i].typeName()),
            Remedy.CHOOSE_COLUMNS);
      }
    }
  }

  @Override
  public boolean read(ColumnBatch batch) throws IOException {
    batch.clear();
    // NULLs and empty strings take no bytes, so cells count too.
    while (batch.bytes().size() + (long) batch.rows() * batch.columns()
            < FileFormat.EXPORT_BATCH_BYTES
        && hasRecord()) {
      readRecord(batch, batch.addRow(++record));
      rowsLeft--;
    }
    return batch.rows() > 0;
  }

  private boolean hasRecord() throws IOException {
    while (rowsLeft == 0) {
      if (block.inputStream().available() > 0) {
        throw blocks.damaged("a block goes on after record " + record + ", which is its last");
      }
      if (!blocks.next()) {
        return false;
      }
      ByteVector content = blocks.content();
      block = DecoderFactory.get().binaryDecoder(content.array(), 0, content.size(), null);
      rowsLeft = blocks.rows();
    }
    return true;
  }

  private void readRecord(ColumnBatch batch, int row) {
    for (int i = 0; i < fields.length; i++) {
      try {
        if (columnOf[i] < 0) {
          fields[i].skip(block);
        } else {
          fields[i].read(block, batch, row, columnOf[i]);
          refuseExternalLob(fields[i], batch, row, columnOf[i]);
        }
      } catch (DateTimeException e) {
        throw unreadable(fields[i], LadleException.firstLine(e));
      } catch (IOException
          | AvroRuntimeException
          | IndexOutOfBoundsException
          | UnsupportedOperationException e) {
        throw blocks.damaged("record " + record + " does not match the schema");
      }
    }
  }

  private void refuseExternalLob(StoredField field, ColumnBatch batch, int row, int column) {
    int start = batch.start(row, column);
    if (field.column().type() == DataType.BINARY
        && ByteVector.startsWith(
            batch.bytes().array(), start, start + batch.length(row, column), EXTERNAL_LOB)) {
      throw unreadable(field, "it only points to one of Sqoop's files under _lob");
    }
  }

  private LadleException unreadable(StoredField field, String reason) {
    return UnreadableValue.at(field.column().name(), record, file, reason);
  }

  @Override
  public void close() throws IOException {
    blocks.close();
  }
}
