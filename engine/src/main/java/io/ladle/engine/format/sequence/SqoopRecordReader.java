package io.ladle.engine.format.sequence;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.CellWriting;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.LegacyCalendar;
import io.ladle.engine.format.FileFormat;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.WritableUtils;
import org.jspecify.annotations.Nullable;

/**
 * Decodes the records of a class that Sqoop generated, without the class. They name neither their
 * columns nor their types, so the table's are taken, and anything that does not fit them is
 * refused.
 */
final class SqoopRecordReader implements BatchReader {
  /** Above any database's, and low enough that a misread one cannot fill the heap with zeros. */
  private static final int LARGEST_SCALE = 200_000;

  private final ValueInput values;
  private final DataInputBuffer in;
  private final List<Column> columns;
  private final @Nullable LegacyCalendar calendar;
  private final CellWriting cells = new CellWriting();

  /** {@code zone} is that of the JVM in which Sqoop ran. */
  SqoopRecordReader(ValueInput values, List<Column> columns, Optional<ZoneId> zone) {
    this.values = values;
    this.columns = columns;
    in = values.value();
    calendar = zone.map(LegacyCalendar::new).orElse(null);
  }

  @Override
  public boolean read(ColumnBatch batch) throws IOException {
    batch.clear();
    while (batch.bytes().size() + (long) batch.rows() * batch.columns()
            < FileFormat.EXPORT_BATCH_BYTES
        && values.next()) {
      readRecord(batch, batch.addRow(values.record()));
    }
    return batch.rows() > 0;
  }

  private void readRecord(ColumnBatch batch, int row) throws IOException {
    for (int column = 0; column < columns.size(); column++) {
      try {
        if (readFlag()) {
          batch.setNull(row, column);
        } else {
          readCell(batch, row, column);
        }
      } catch (IOException | NumberFormatException e) {
        throw mismatch("it has no value that fits column " + columns.get(column).name());
      }
    }
    if (in.available() > 0) {
      throw mismatch("it goes on for " + in.available() + " bytes after the last column");
    }
  }

  private void readCell(ColumnBatch batch, int row, int column) throws IOException {
    Column target = columns.get(column);
    // MySQL's YEAR is called a DATE, and Sqoop reads it as a number all the same.
    boolean year = target.jdbcType() == Types.DATE && target.type() == DataType.INTEGER;
    switch (year ? Types.SMALLINT : target.jdbcType()) {
      case Types.BIT:
      case Types.BOOLEAN:
        cells.setBoolean(batch, row, column, readFlag());
        break;
      case Types.TINYINT:
      case Types.SMALLINT:
      case Types.INTEGER:
        cells.setLong(batch, row, column, in.readInt());
        break;
      case Types.BIGINT:
        cells.setLong(batch, row, column, in.readLong());
        break;
      case Types.REAL:
        cells.setFloat(batch, row, column, in.readFloat());
        break;
      case Types.FLOAT:
      case Types.DOUBLE:
        cells.setDouble(batch, row, column, in.readDouble());
        break;
      case Types.NUMERIC:
      case Types.DECIMAL:
        readDecimal(batch, row, column);
        break;
      case Types.DATE:
        cells.setDate(batch, row, column, readLocal(column).toLocalDate().toEpochDay());
        break;
      case Types.TIME:
        cells.setTime(batch, row, column, readLocal(column).toLocalTime().toNanoOfDay());
        break;
      case Types.TIMESTAMP:
        long second = readLocal(column).toEpochSecond(ZoneOffset.UTC);
        cells.setTimestamp(batch, row, column, second, readBetween(0, 999_999_999));
        break;
      case Types.BLOB:
      case Types.LONGVARBINARY:
        refuseExternalLob(column);
        copy(in.readInt(), batch, row, column);
        break;
      case Types.BINARY:
      case Types.VARBINARY:
        copy(in.readInt(), batch, row, column);
        break;
      case Types.CLOB:
        refuseExternalLob(column);
        copy(WritableUtils.readVLong(in), batch, row, column);
        break;
      default:
        // Sqoop takes a type that it does not know only once it is mapped to String.
        copy(WritableUtils.readVLong(in), batch, row, column);
    }
  }

  private void readDecimal(ColumnBatch batch, int row, int column) throws IOException {
    int scale = readBetween(-LARGEST_SCALE, LARGEST_SCALE);
    boolean fitsLong = readFlag();
    if (fitsLong) {
      cells.setDecimal(batch, row, column, in.readLong(), scale);
    } else {
      copy(WritableUtils.readVLong(in), batch, row, column);
      BigInteger digits = new BigInteger(batch.string(row, column));
      cells.setDecimal(batch, row, column, new BigDecimal(digits, scale));
    }
  }

  private LocalDateTime readLocal(int column) throws IOException {
    if (calendar == null) {
      throw LadleException.usage(
          "The files hold numbers for the date or time column " + columns.get(column).name() + ".",
          Remedy.DECLARE_ZONE);
    }
    return calendar.toLocal(in.readLong());
  }

  private void refuseExternalLob(int column) throws IOException {
    if (readFlag()) {
      throw values.failure(
          "column "
              + columns.get(column).name()
              + " only points to one of Sqoop's files under _lob",
          null);
    }
  }

  private boolean readFlag() throws IOException {
    int flag = in.readUnsignedByte();
    if (flag > 1) {
      throw new IOException("Not a boolean");
    }
    return flag == 1;
  }

  private int readBetween(int least, int most) throws IOException {
    int number = in.readInt();
    if (number < least || number > most) {
      throw new IOException("Out of range");
    }
    return number;
  }

  private void copy(long length, ColumnBatch batch, int row, int column) throws IOException {
    if (length < 0 || length > in.available()) {
      throw new EOFException();
    }
    batch.set(row, column, in.getData(), in.getPosition(), (int) length);
    in.skipBytes((int) length);
  }

  private LadleException mismatch(String sign) {
    return values.failure(
        String.format(
            "%s. A record of Sqoop's class %s is read by the table's columns, which must have the"
                + " order and the types that were imported",
            sign, values.valueClass()),
        Remedy.CHOOSE_COLUMNS);
  }

  @Override
  public void close() throws IOException {
    values.close();
  }
}
