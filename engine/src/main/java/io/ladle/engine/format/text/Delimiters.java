package io.ladle.engine.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.plan.TextFormat;
import java.util.Optional;

/** A {@link TextFormat} as the bytes that the writer and the reader both look for. */
final class Delimiters {
  static final byte[] BYTE_ORDER_MARK = "\ufeff".getBytes(UTF_8);

  /** The NULL of Hive and MySQL, which is refused unless the plan says what stands for NULL. */
  static final byte[] BACKSLASH_N = {'\\', 'N'};

  /** Equal to no byte. */
  static final int ABSENT = 256;

  static final int SEPARATOR = 1;
  static final int QUOTE = 2;
  static final int ESCAPE = 4;

  final byte[] field;

  /** Whether one space after a field separator, if there is one, belongs to it. */
  final boolean spaced;

  final byte record;
  final int quote;

  /** Absent when quotes are doubled instead. */
  final int escape;

  final boolean doublesQuotes;

  /** Whether CR and CRLF also end a record, as they do for Hadoop's readers. */
  final boolean anyLineEnd;

  /** The roles of each byte value. A field separator of several bytes is marked by its first. */
  final byte[] roles = new byte[256];

  Delimiters(TextFormat format) {
    this(format, (byte) format.recordSeparator());
  }

  Delimiters(TextFormat format, byte record) {
    field = String.valueOf(format.fieldSeparator()).getBytes(UTF_8);
    spaced = format.spaceAfterSeparator();
    this.record = record;
    quote = format.quote() == TextFormat.NONE ? ABSENT : format.quote();
    doublesQuotes = format.escape() == quote;
    escape = format.escape() == TextFormat.NONE || doublesQuotes ? ABSENT : format.escape();
    anyLineEnd = record == '\n';

    roles[field[0] & 0xff] = SEPARATOR;
    roles[record & 0xff] = SEPARATOR;
    if (anyLineEnd) {
      roles['\r'] = SEPARATOR;
    }
    if (quote != ABSENT) {
      roles[quote] = QUOTE;
    }
    if (escape != ABSENT) {
      roles[escape] = ESCAPE;
    }
  }

  /** Returns the role of the byte at {@code at}, or 0 if it is plain. */
  int roleAt(byte[] data, int at, int end) {
    return field.length > 1 && data[at] == field[0] && !ByteVector.startsWith(data, at, end, field)
        ? 0
        : roles[data[at] & 0xff];
  }

  static byte[] nullText(TextFormat format, Column column) {
    return declaredNull(format, column).orElse(format.hiveNull().orElse("null")).getBytes(UTF_8);
  }

  static Optional<String> declaredNull(TextFormat format, Column column) {
    return column.type() == DataType.TEXT ? format.nullString() : format.nullNonString();
  }
}
