package io.ladle.engine.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.BatchWriter;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.Excerpt;
import io.ladle.engine.batch.Losses;
import io.ladle.engine.plan.TextFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Writes delimited text that {@link TextReader} reads back exactly, or reports the loss. */
public final class TextWriter implements BatchWriter {
  private static final int FLUSH_BYTES = 64 * 1024;

  private final OutputStream file;
  private final TextFormat format;
  private final Delimiters delimiters;
  private final Losses losses;
  private final DataType[] types;
  private final byte[][] nullTexts;

  /** For each column, the value that would be written just as NULL is, if there is one. */
  private final byte[][] nullTwins;

  private final boolean forHive;

  /** The columns whose cells need no look: their bytes are already right for this format. */
  private final boolean[] verbatim;

  private final SqoopSpelling spelling;
  private final ByteVector respelled = new ByteVector();
  private final ByteVector out = new ByteVector();
  private boolean flushed;

  public TextWriter(OutputStream file, TextFormat format, List<Column> columns, Losses losses)
      throws IOException {
    this.file = file;
    this.format = format;
    this.delimiters = new Delimiters(format);
    this.losses = losses;
    spelling = new SqoopSpelling(format.databaseSpelling());
    types = columns.stream().map(Column::type).toArray(DataType[]::new);
    nullTexts = columns.stream().map(c -> Delimiters.nullText(format, c)).toArray(byte[][]::new);
    forHive = format.hiveNull().isPresent();
    nullTwins = Arrays.stream(nullTexts).map(this::twinOf).toArray(byte[][]::new);
    verbatim = new boolean[types.length];
    for (int column = 0; column < types.length; column++) {
      verbatim[column] =
          types[column] != DataType.TEXT
              && !SqoopSpelling.differsFor(types[column])
              && numbersAreSafe(nullTexts[column]);
      // Where quotes turn the null text into a string, it must do without them.
      if (!forHive) {
        checkWritable(nullTexts[column], "The text for NULL", !format.quotesHideNull());
      }
    }
    if (format.header() == TextFormat.Header.PRESENT) {
      writeHeader(columns);
    }
  }

  /** Hive looks for NULL before it takes escapes out. No value has a lone escape character. */
  private byte[] twinOf(byte[] nullText) {
    if (!forHive || delimiters.escape == Delimiters.ABSENT) {
      return nullText;
    }
    String text = new String(nullText, UTF_8);
    String escape = String.valueOf(format.escape());
    boolean lone = text.replace(escape + escape, "").contains(escape);
    return lone
        ? new byte[] {FramedText.END}
        : text.replace(escape + escape, escape).getBytes(UTF_8);
  }

  private boolean numbersAreSafe(byte[] nullText) {
    String alphabet = "+-.0123456789 NaN Infinity".replace(" ", "");
    return !format.quoteAll()
        && alphabet.chars().allMatch(c -> delimiters.roles[c] == 0)
        && (nullText.length == 0
            || !StringUtils.containsOnly(new String(nullText, UTF_8), alphabet));
  }

  private void checkWritable(byte[] text, String what, boolean mayBeProtected) {
    int roles = rolesIn(text, 0, text.length);
    if (roles != 0 && !(mayBeProtected && canProtect(roles, text, 0))) {
      throw LadleException.usage(
          what + ", " + Excerpt.of(text, 0, text.length) + ", contains a delimiter.");
    }
  }

  private void writeHeader(List<Column> columns) throws IOException {
    for (int column = 0; column < types.length; column++) {
      byte[] name = columns.get(column).name().getBytes(UTF_8);
      checkWritable(name, "A column's name", true);
      writeLiteral(name);
      endField(column);
    }
  }

  @Override
  public void write(ColumnBatch batch) throws IOException {
    for (int row = 0; row < batch.rows(); row++) {
      writeRow(batch, row);
      flushIfFull();
    }
  }

  /** Writes one row and its line end, which reach the stream by the next {@link #flush}. */
  public void writeRow(ColumnBatch batch, int row) throws IOException {
    byte[] data = batch.bytes().array();
    for (int column = 0; column < types.length; column++) {
      int start = batch.start(row, column);
      int length = batch.length(row, column);
      if (length < 0 && forHive) {
        out.append(nullTexts[column]);
      } else if (length < 0) {
        writeLiteral(nullTexts[column]);
      } else if (verbatim[column]) {
        out.append(data, start, length);
      } else if (types[column] == DataType.TEXT) {
        writeValue(data, start, length, row, column);
      } else if (types[column] == DataType.BINARY && length > FLUSH_BYTES && hexIsSafe()) {
        writeHexInPieces(data, start, start + length);
      } else {
        respelled.setSize(0);
        spelling.append(types[column], data, start, length, respelled);
        writeValue(respelled.array(), 0, respelled.size(), row, column);
      }
      endField(column);
    }
  }

  private boolean hexIsSafe() {
    return !format.quoteAll()
        && "0123456789abcdef ".chars().allMatch(c -> delimiters.roles[c] == 0);
  }

  /** The text of a large binary cell is three times its size, too much to hold. */
  private void writeHexInPieces(byte[] data, int start, int end) throws IOException {
    for (int at = start; at < end; at += FLUSH_BYTES) {
      if (at > start) {
        out.append(' ');
      }
      spelling.append(DataType.BINARY, data, at, Math.min(FLUSH_BYTES, end - at), out);
      flush();
    }
  }

  private void endField(int column) {
    if (column == types.length - 1) {
      out.append(delimiters.record);
    } else if (delimiters.field.length == 1) {
      out.append(delimiters.field[0]);
    } else {
      out.append(delimiters.field);
    }
  }

  private void writeLiteral(byte[] text) throws IOException {
    writeProtected(text, 0, text.length, rolesIn(text, 0, text.length));
  }

  private void writeValue(byte[] data, int start, int length, int row, int column)
      throws IOException {
    int roles = rolesIn(data, start, length);
    if (ByteVector.equal(data, start, length, nullTwins[column])) {
      if (format.quotesHideNull()) {
        roles |= Delimiters.SEPARATOR;
      } else {
        losses.incur(row, column, "would be read back as NULL", Remedy.CHOOSE_NULL_TEXT);
      }
    } else if (length <= Delimiters.BACKSLASH_N.length && format.quotesHideNull()) {
      boolean blankLine = length == 0 && types.length == 1;
      if (blankLine || ByteVector.equal(data, start, length, Delimiters.BACKSLASH_N)) {
        roles |= Delimiters.SEPARATOR;
      }
    } else if (column == 0 && opensFileWithByteOrderMark(data, start, length)) {
      roles |= Delimiters.SEPARATOR;
      if (delimiters.quote == Delimiters.ABSENT && delimiters.escape != Delimiters.ABSENT) {
        out.append(delimiters.escape);
      }
    }
    if (roles != 0
        && !(canProtect(roles, data, start) && readerUnescapes(data, start, length, column))) {
      if (delimiters.quote == Delimiters.ABSENT) {
        losses.incur(row, column, "contains a separator or a line end", Remedy.PROTECT_DELIMITERS);
      } else {
        losses.incur(row, column, "contains the quote character", Remedy.ESCAPE_QUOTES);
      }
    }
    writeProtected(data, start, length, roles);
  }

  private boolean readerUnescapes(byte[] data, int start, int length, int column) {
    return !forHive
        || (types[column] == DataType.TEXT
            && (format.escapesLineBreaks()
                || IntStream.range(start, start + length)
                    .noneMatch(i -> data[i] == '\n' || data[i] == '\r')));
  }

  private boolean opensFileWithByteOrderMark(byte[] data, int start, int length) {
    return !flushed
        && out.size() == 0
        && ByteVector.startsWith(data, start, start + length, Delimiters.BYTE_ORDER_MARK);
  }

  /** Returns the union of the roles that the value's bytes have. */
  private int rolesIn(byte[] data, int start, int length) {
    byte[] roleOf = delimiters.roles;
    int end = start + length;
    int roles = 0;
    for (int i = start; i < end; i++) {
      roles |= roleOf[data[i] & 0xff];
    }
    if (roles != 0 && delimiters.field.length > 1) {
      // Other characters share the separator's first byte.
      roles = 0;
      for (int i = start; i < end; i++) {
        roles |= delimiters.roleAt(data, i, end);
      }
    }
    return roles;
  }

  private boolean canProtect(int roles, byte[] data, int start) {
    if (delimiters.doublesQuotes || delimiters.escape != Delimiters.ABSENT) {
      return true;
    }
    if (delimiters.quote == Delimiters.ABSENT) {
      return roles == 0;
    }
    return (roles & Delimiters.QUOTE) == 0
        || (!needsQuotes(roles) && data[start] != delimiters.quote);
  }

  private boolean needsQuotes(int roles) {
    int reasons = Delimiters.SEPARATOR | (delimiters.doublesQuotes ? Delimiters.QUOTE : 0);
    return delimiters.quote != Delimiters.ABSENT && (format.quoteAll() || (roles & reasons) != 0);
  }

  private void writeProtected(byte[] data, int start, int length, int roles) throws IOException {
    boolean quoted = needsQuotes(roles);
    if (quoted) {
      out.append(delimiters.quote);
    }
    int escape = delimiters.doublesQuotes ? delimiters.quote : delimiters.escape;
    int escaped = escape == Delimiters.ABSENT ? 0 : quoted ? roles & ~Delimiters.SEPARATOR : roles;
    int end = start + length;
    int run = start;
    if (escaped != 0) {
      for (int i = start; i < end; i++) {
        if ((delimiters.roleAt(data, i, end) & escaped) != 0) {
          copy(data, run, i - run);
          out.append(escape);
          run = i;
          if (forHive && (data[i] == '\n' || data[i] == '\r')) {
            out.append(data[run++] == '\n' ? 'n' : 'r');
          }
        }
      }
    }
    copy(data, run, end - run);
    if (quoted) {
      out.append(delimiters.quote);
    }
  }

  /** Adds bytes to the output without holding a second copy of a large cell. */
  private void copy(byte[] data, int start, int length) throws IOException {
    if (length < FLUSH_BYTES) {
      out.append(data, start, length);
      flushIfFull();
    } else {
      flush();
      file.write(data, start, length);
    }
  }

  private void flushIfFull() throws IOException {
    if (out.size() >= FLUSH_BYTES) {
      flush();
    }
  }

  public void flush() throws IOException {
    file.write(out.array(), 0, out.size());
    out.setSize(0);
    flushed = true;
  }

  @Override
  public void close() throws IOException {
    try (OutputStream closing = file) {
      closing.write(out.array(), 0, out.size());
    }
  }
}
