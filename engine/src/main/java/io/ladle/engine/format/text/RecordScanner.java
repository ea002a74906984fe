package io.ladle.engine.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.ByteVector;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.Excerpt;
import io.ladle.engine.plan.TextFormat;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the records and fields of a text file, in place. The caller lends it a buffer with {@link
 * #fill}, takes records with {@link #next} until that says no, and fills again.
 */
final class RecordScanner implements Closeable {
  /** Far above any table's, and reached within a moment by a file with the wrong line ends. */
  private static final int MOST_FIELDS = 100_000;

  private static final long LARGEST_RECORD =
      Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 3);
  private static final int INCOMPLETE = -1;
  private static final byte QUOTED = 1;
  private static final byte ESCAPED = 2;

  private final InputStream input;
  private final String file;
  private final Delimiters delimiters;
  private final boolean byHiveRules;

  private byte[] data = new byte[0];
  private int position;
  private int limit;
  private boolean started;
  private boolean exhausted;

  private int titleRecords;
  private int recordStart;
  private long line;
  private long nextLine = 1;
  private int innerLines;
  private int fields;
  private int[] starts = new int[16];
  private int[] ends = new int[16];
  private byte[] marks = new byte[16];

  RecordScanner(InputStream input, String file, TextFormat format) {
    this(input, file, format, (byte) format.recordSeparator());
  }

  RecordScanner(InputStream input, String file, TextFormat format, byte recordEnd) {
    this.input = input;
    this.file = file;
    this.delimiters = new Delimiters(format, recordEnd);
    byHiveRules = format.hiveNull().isPresent();
    titleRecords = format.titleRecords();
  }

  /**
   * Replaces the buffer's content with the unfinished record and about {@code wanted} more bytes.
   * The buffer that was filled before must not have been reused yet, unless it is this one.
   *
   * @return false at the end of the file
   */
  boolean fill(ByteVector buffer, int wanted) throws IOException {
    int unfinished = limit - position;
    if (exhausted && unfinished > 0) {
      throw failure(nextLine, "a quote is not closed, or the file ends in an escape character");
    }
    if (unfinished >= LARGEST_RECORD) {
      throw LadleException.data(
          String.format(
              "Line %d of %s: a quote is not closed, or the record is over %d MB (a third of the"
                  + " heap, and 1 GB at most).",
              nextLine, file, LARGEST_RECORD >> 20),
          Remedy.RAISE_HEAP);
    }
    buffer.setSize(0);
    buffer.append(data, position, unfinished);
    // Doubling keeps the rescans of a long record linear.
    long goal = Math.min(LARGEST_RECORD, (long) unfinished + Math.max(wanted, unfinished));
    while (!exhausted && buffer.size() < goal) {
      exhausted = !buffer.appendFrom(input, (int) (goal - buffer.size()));
    }
    position = started ? 0 : skipByteOrderMark(buffer);
    started = true;
    int size = buffer.size();
    if (exhausted && size > position && buffer.array()[size - 1] != delimiters.record) {
      buffer.append(delimiters.record);
    }
    data = buffer.array();
    limit = buffer.size();
    return position < limit;
  }

  private int skipByteOrderMark(ByteVector buffer) {
    byte[] head = buffer.array();
    if (buffer.size() >= 2 && (head[0] ^ head[1]) == 1 && (head[0] | 1) == (byte) 0xff) {
      throw failure(1, "the file is UTF-16, and only UTF-8 is read");
    }
    byte[] mark = Delimiters.BYTE_ORDER_MARK;
    return ByteVector.startsWith(head, 0, buffer.size(), mark) ? mark.length : 0;
  }

  /** Returns the fields of the first line that is not blank, or none if there is no such line. */
  List<String> header(ByteVector buffer) throws IOException {
    while (fill(buffer, 4096)) {
      while (next()) {
        if (!isBlank()) {
          return names();
        }
      }
    }
    return Collections.emptyList();
  }

  /** Gives each chosen record below the header as it stands in the file, with its line end. */
  void copy(TextFormat format, LongPredicate keeps, FramedText.Sink sink) throws IOException {
    boolean awaitsHeader = format.header() == TextFormat.Header.PRESENT;
    ByteVector buffer = new ByteVector();
    while (fill(buffer, ColumnBatch.TARGET_BYTES)) {
      while (next()) {
        if (awaitsHeader) {
          awaitsHeader =
              !byHiveRules
                  && (isWhitespace()
                      || IntStream.range(0, fields)
                          .allMatch(field -> length(field) == 0 && !isQuoted(field)));
        } else if (keeps.test(line)) {
          sink.take(data, recordStart, position);
        }
      }
    }
  }

  /** Moves to the next record below the title, if the buffer holds the whole of it. */
  boolean next() {
    while (scanRecord()) {
      if (titleRecords == 0) {
        return true;
      }
      titleRecords--;
    }
    return false;
  }

  private boolean scanRecord() {
    fields = 0;
    innerLines = 0;
    int at = position;
    while (at < limit) {
      at = data[at] == delimiters.quote ? scanQuoted(at) : scanBare(at);
      if (at == INCOMPLETE) {
        return false;
      }
      if (data[at] != delimiters.field[0]) {
        return endRecord(at);
      }
      at += delimiters.field.length;
      if (delimiters.spaced && at < limit && data[at] == ' ') {
        at++;
      }
    }
    return false;
  }

  private boolean endRecord(int at) {
    int end = at + 1;
    if (data[at] != delimiters.record) {
      if (end == limit) {
        return false;
      }
      end += data[end] == '\n' ? 1 : 0;
    }
    if (innerLines > 0 && isFramed()) {
      throw failure(nextLine, "a quote is not closed, or it ends in an escape character");
    }
    recordStart = position;
    position = end;
    line = nextLine;
    nextLine += 1 + innerLines;
    return true;
  }

  private boolean isFramed() {
    return delimiters.record == FramedText.END;
  }

  /** Scans a field with no quotes, and returns where its separator is. */
  private int scanBare(int start) {
    int mark = 0;
    for (int at = skipPlain(start); at < limit; at = skipPlain(at + 1)) {
      int role = delimiters.roleAt(data, at, limit);
      if (role == Delimiters.SEPARATOR) {
        addField(start, at, mark);
        return at;
      }
      // Hive cuts lines before it looks at escapes.
      if (role == Delimiters.ESCAPE
          && !(byHiveRules && at + 1 < limit && isLineEnd(data[at + 1]))) {
        mark = ESCAPED;
        countLine(++at);
      }
    }
    return INCOMPLETE;
  }

  /** Passes the bytes that have no role. With no call inside it, this loop is much faster. */
  private int skipPlain(int from) {
    byte[] roles = delimiters.roles;
    byte[] text = data;
    int end = limit;
    int at = from;
    while (at < end && roles[text[at] & 0xff] == 0) {
      at++;
    }
    return at;
  }

  private boolean isLineEnd(byte next) {
    return next == delimiters.record || (delimiters.anyLineEnd && next == '\r');
  }

  private int scanQuoted(int opening) {
    int mark = QUOTED;
    for (int at = opening + 1; at < limit - 1; at++) {
      if (data[at] == delimiters.escape
          || (data[at] == delimiters.quote && data[at + 1] == data[at])) {
        mark |= ESCAPED;
        at++;
      } else if (data[at] == delimiters.quote) {
        addField(opening + 1, at, mark);
        return separatorAt(at + 1);
      }
      countLine(at);
    }
    return INCOMPLETE;
  }

  private int separatorAt(int at) {
    if (delimiters.roleAt(data, at, limit) == Delimiters.SEPARATOR) {
      return at;
    }
    if (!exhausted && limit - at < delimiters.field.length) {
      return INCOMPLETE;
    }
    String problem =
        "field " + fields + " goes on after its closing quote, with " + Excerpt.of(data, at, 1);
    if (delimiters.doublesQuotes && data[at - 2] == '\\') {
      // Spark leaves the backslashes of unquoted fields bare, so no escape flag reads its files.
      problem +=
          ". A backslash may escape that quote. If Spark wrote the file, write it again with the option escape='\"'";
    }
    throw failure(nextLine + innerLines, problem);
  }

  private void countLine(int at) {
    if (at < limit && data[at] == delimiters.record) {
      innerLines++;
    }
  }

  private void addField(int start, int end, int mark) {
    if (fields == starts.length) {
      if (fields > MOST_FIELDS) {
        throw failure(nextLine, "the record has over " + MOST_FIELDS + " fields");
      }
      starts = Arrays.copyOf(starts, fields * 2);
      ends = Arrays.copyOf(ends, fields * 2);
      marks = Arrays.copyOf(marks, fields * 2);
    }
    starts[fields] = start;
    ends[fields] = end;
    marks[fields++] = (byte) mark;
  }

  /** Takes the escapes out of a field, in place. */
  void unescape(int field) {
    if ((marks[field] & ESCAPED) != 0) {
      ends[field] = unescape(data, starts[field], ends[field], field);
    }
  }

  private int unescape(byte[] text, int start, int end, int field) {
    int doubled = isQuoted(field) ? delimiters.quote : Delimiters.ABSENT;
    int to = start;
    for (int from = start; from < end; from++) {
      if ((text[from] == delimiters.escape || text[from] == doubled) && from + 1 < end) {
        from++;
        if (byHiveRules && (text[from] == 'n' || text[from] == 'r')) {
          text[from] = (byte) (text[from] == 'n' ? '\n' : '\r');
        }
      }
      text[to++] = text[from];
    }
    return to;
  }

  /** Returns the current record's fields as names: trimmed, and cut far above a name's length. */
  List<String> names() {
    List<String> names = new ArrayList<>();
    for (int field = 0; field < fields; field++) {
      byte[] name =
          Arrays.copyOfRange(data, start(field), start(field) + Math.min(length(field), 1024));
      names.add(new String(name, 0, unescape(name, 0, name.length, field), UTF_8).trim());
    }
    return names;
  }

  int fields() {
    return fields;
  }

  int start(int field) {
    return starts[field];
  }

  int length(int field) {
    return ends[field] - starts[field];
  }

  boolean isQuoted(int field) {
    return (marks[field] & QUOTED) != 0;
  }

  boolean fieldEquals(int field, byte[] text) {
    return ByteVector.equal(data, starts[field], length(field), text);
  }

  boolean hasBackslash(int field) {
    return IntStream.range(starts[field], ends[field]).anyMatch(at -> data[at] == '\\');
  }

  boolean hasSpaceAfterEachSeparator() {
    return IntStream.range(1, fields).allMatch(field -> isQuoted(field) || startsWithSpace(field))
        && IntStream.range(1, fields).anyMatch(this::startsWithSpace);
  }

  boolean startsWithSpace(int field) {
    return !isQuoted(field) && length(field) > 0 && data[starts[field]] == ' ';
  }

  /** Whether the record is one field of nothing but spaces and tabs. */
  boolean isWhitespace() {
    return fields == 1
        && !isQuoted(0)
        && IntStream.range(starts[0], ends[0]).allMatch(at -> data[at] == ' ' || data[at] == '\t');
  }

  /** Returns a usual separator that would give the record this many fields. */
  Optional<String> otherSeparator(int wanted) {
    return Stream.of(",", ";", "\t", "|", "\1")
        .filter(
            other ->
                IntStream.range(recordStart, position)
                        .filter(at -> data[at] == other.charAt(0))
                        .count()
                    == wanted - 1)
        .filter(other -> wanted > 1 && other.charAt(0) != delimiters.field[0])
        .findFirst();
  }

  boolean isBlank() {
    return fields == 1 && length(0) == 0 && !isQuoted(0);
  }

  /** Returns the line on which the current record starts. */
  long line() {
    return line;
  }

  /** Returns the start of the current record, for a message. */
  String excerpt() {
    return Excerpt.of(data, recordStart, position - 1 - recordStart);
  }

  LadleException failure(String problem, Remedy remedy) {
    return failure(line, problem, remedy);
  }

  private LadleException failure(long where, String problem) {
    return failure(where, problem, Remedy.DECLARE_DELIMITERS);
  }

  private LadleException failure(long where, String problem, Remedy remedy) {
    return LadleException.data(
        (isFramed() ? "Record " : "Line ") + where + " of " + file + ": " + problem + ".", remedy);
  }

  @Override
  public void close() throws IOException {
    input.close();
  }
}
