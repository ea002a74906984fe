package io.ladle.engine.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.engine.Names;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.BatchReader;
import io.ladle.engine.batch.Column;
import io.ladle.engine.batch.ColumnBatch;
import io.ladle.engine.batch.DataType;
import io.ladle.engine.batch.Excerpt;
import io.ladle.engine.plan.TextFormat;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/** Turns the records of a text file into rows: which field is which column, and which is NULL. */
final class TextReader implements BatchReader {
  /** -1 for a byte that is no digit. */
  private static final int[] HEX_VALUES =
      IntStream.range(0, 256).map(digit -> Character.digit(digit, 16)).toArray();

  private static final byte[] SQOOP_NULL = "null".getBytes(UTF_8);
  private static final int BARE = 1;
  private static final int QUOTED = 2;

  private final RecordScanner records;
  private final TextFormat format;
  private final List<Column> columns;
  private final DataType[] types;
  private final byte[][] nullTexts;
  private final byte @Nullable [] hiveNull;
  private final boolean[] nullIsDeclared;
  private final int batchBytes;

  /** The field that holds each column. */
  private int[] fieldOf;

  /** What a trailing separator leaves. They must stay empty. */
  private int[] unnamedFields = {};

  /** For each column, the ways in which it has been empty: bare, quoted or both. */
  private final int[] emptySpellings;

  private int expectedFields;
  private boolean pastFirstRecord;
  private boolean pastFirstRow;

  TextReader(RecordScanner records, TextFormat format, List<Column> columns, int batchBytes) {
    this.batchBytes = batchBytes;
    this.records = records;
    this.format = format;
    this.columns = columns;
    types = columns.stream().map(Column::type).toArray(DataType[]::new);
    nullTexts = columns.stream().map(c -> Delimiters.nullText(format, c)).toArray(byte[][]::new);
    hiveNull = format.hiveNull().map(text -> text.getBytes(UTF_8)).orElse(null);
    nullIsDeclared = new boolean[types.length];
    for (int column = 0; column < types.length; column++) {
      nullIsDeclared[column] =
          Delimiters.declaredNull(format, columns.get(column)).isPresent()
              && !Arrays.equals(nullTexts[column], hiveNull);
    }
    fieldOf = IntStream.range(0, columns.size()).toArray();
    emptySpellings = new int[columns.size()];
    expectedFields = columns.size();
  }

  @Override
  public boolean read(ColumnBatch batch) throws IOException {
    batch.clear();
    while (batch.rows() == 0 && records.fill(batch.bytes(), batchBytes)) {
      while (records.next()) {
        if ((hiveNull != null || !isEmptyLine()) && (pastFirstRecord || !takeHeader())) {
          addRow(batch);
        }
      }
    }
    return batch.rows() > 0;
  }

  /** Whether the record is one of the empty rows that editors and spreadsheets leave. */
  private boolean isEmptyLine() {
    if (records.fields() != expectedFields && records.isWhitespace()) {
      return true;
    }
    for (int field = 0; field < records.fields(); field++) {
      if (records.length(field) > 0 || records.isQuoted(field)) {
        return false;
      }
    }
    boolean awaitsHeader = !pastFirstRecord && format.header() == TextFormat.Header.PRESENT;
    if (awaitsHeader || records.fields() != expectedFields) {
      return awaitsHeader;
    }
    boolean writtenThisWay = true;
    for (int column = 0; column < types.length; column++) {
      if (nullTexts[column].length > 0 && !types[column].mayBeEmpty()) {
        if (columns.get(column).required() || records.isBlank()) {
          return true;
        }
        writtenThisWay = false;
      }
    }
    boolean bareEmptyString = records.isBlank() && nullTexts[0].length > 0;
    if (format.quotesHideNull() && (bareEmptyString || !writtenThisWay)) {
      throw records.failure(
          "it may be an empty line or a row of empty values. Remove it, or put \"\" in a field",
          Remedy.CORRECT_INPUT);
    }
    return false;
  }

  /** Looks at the first record, and returns whether it was a header. */
  private boolean takeHeader() {
    pastFirstRecord = true;
    List<String> wanted = Column.names(columns);
    if (format.header() == TextFormat.Header.ABSENT) {
      return false;
    }
    List<String> names = records.names();
    int[] found = wanted.stream().mapToInt(name -> Names.indexOf(name, names)).toArray();
    int missing = ArrayUtils.indexOf(found, -1);
    if (format.header() == TextFormat.Header.UNSTATED) {
      if (missing < 0) {
        throw records.failure("it holds the columns' names", Remedy.DECLARE_HEADER);
      }
      return false;
    }
    if (missing >= 0) {
      throw records.failure(
          "the header " + records.excerpt() + " has no column " + wanted.get(missing),
          Remedy.DECLARE_DELIMITERS);
    }
    fieldOf = found;
    unnamedFields =
        IntStream.range(0, names.size()).filter(field -> names.get(field).isEmpty()).toArray();
    expectedFields = names.size();
    return true;
  }

  private void addRow(ColumnBatch batch) {
    if (records.fields() > expectedFields
        || (records.fields() < expectedFields && !format.padsShortRecords())) {
      throw records.failure(
          String.format(
              "found %d field%s where %d are expected, in %s%s",
              records.fields(),
              records.fields() == 1 ? "" : "s",
              expectedFields,
              records.excerpt(),
              likelyCause()),
          Remedy.DECLARE_DELIMITERS);
    }
    for (int field : unnamedFields) {
      if (records.length(field) > 0) {
        throw records.failure(
            "field " + (field + 1) + " has a value, and the header gives it no name",
            Remedy.NAME_FIELD);
      }
    }
    if (!pastFirstRow) {
      pastFirstRow = true;
      refuseSpacedFields();
      refuseUndeclaredQuotes(batch.bytes().array());
    }
    int row = batch.addRow(records.line());
    for (int column = 0; column < types.length; column++) {
      int field = fieldOf[column];
      if (field >= records.fields()
          || (hiveNull == null ? isNull(field, column) : isNullInHive(field, column, hiveNull))) {
        batch.setNull(row, column);
        continue;
      }
      batch.setSlice(row, column, records.start(field), records.length(field));
      if (types[column] == DataType.BINARY) {
        decodeHex(batch, row, column);
      }
    }
  }

  private String likelyCause() {
    if (records.fields() == expectedFields + 1 && records.length(expectedFields) == 0) {
      return ", which ends in a separator";
    }
    return records
        .otherSeparator(expectedFields)
        .map(other -> ", which looks separated by " + Excerpt.of(other))
        .orElse("");
  }

  /** Spaces before numbers and dates too are a file's layout, and a text column would keep them. */
  private void refuseSpacedFields() {
    if (!format.quotesHideNull() || !records.hasSpaceAfterEachSeparator()) {
      return;
    }
    Set<Boolean> spacedAreText =
        IntStream.range(0, types.length)
            .filter(column -> records.startsWithSpace(fieldOf[column]))
            .mapToObj(column -> types[column] == DataType.TEXT)
            .collect(Collectors.toSet());
    if (spacedAreText.size() == 2) {
      throw records.failure(
          "a space follows each separator, and may be part of a text. Remove those spaces, add a"
              + " header that has them too, or state the separator to keep them",
          Remedy.DECLARE_DELIMITERS);
    }
  }

  /** Only a number or a date shows that the quotes are not part of the value. */
  private void refuseUndeclaredQuotes(byte[] data) {
    for (int column = 0; format.quote() == TextFormat.NONE && column < types.length; column++) {
      int field = fieldOf[column];
      if (!types[column].mayBeEmpty()
          && records.length(field) > 0
          && data[records.start(field)] == '"'
          && !records.fieldEquals(field, nullTexts[column])) {
        throw records.failure(
            "column "
                + columns.get(column).name()
                + " is in quotes, and no quote character is given",
            Remedy.DECLARE_DELIMITERS);
      }
    }
  }

  /** Unescapes the field, and says whether it stands for NULL. */
  private boolean isNull(int field, int column) {
    boolean literal = records.isQuoted(field) && format.quotesHideNull();
    if (!literal && records.fieldEquals(field, Delimiters.BACKSLASH_N)) {
      if (records.fieldEquals(field, nullTexts[column])) {
        return true;
      }
      if (!Delimiters.declaredNull(format, columns.get(column)).isPresent()) {
        throw records.failure(
            "column " + columns.get(column).name() + " holds \\N, which may mean NULL",
            Remedy.DECLARE_NULL_TEXT);
      }
    }
    if (records.length(field) == 0 && types[column] == DataType.TEXT) {
      refuseTwoKindsOfEmpty(column, literal ? QUOTED : BARE);
    }
    records.unescape(field);
    if (!literal && records.fieldEquals(field, nullTexts[column])) {
      return true;
    }
    if (format.backslashesDoubtful() && records.hasBackslash(field)) {
      throw records.failure(
          "column "
              + columns.get(column).name()
              + " holds a backslash, which the Hive table of this folder may take for an escape",
          Remedy.DECLARE_HIVE_ESCAPE);
    }
    return records.length(field) == 0 && !types[column].mayBeEmpty();
  }

  /** As {@link #isNull}. Sqoop left "null" where no string can be, and Hive reads that as NULL. */
  private boolean isNullInHive(int field, int column, byte[] marker) {
    if (records.fieldEquals(field, marker)) {
      return true;
    }
    records.unescape(field);
    return (nullIsDeclared[column] && records.fieldEquals(field, nullTexts[column]))
        || (types[column] != DataType.TEXT && records.fieldEquals(field, SQOOP_NULL))
        || (records.length(field) == 0 && !types[column].mayBeEmpty());
  }

  /** Spark and PostgreSQL write NULL as nothing, and tell the empty string from it by quotes. */
  private void refuseTwoKindsOfEmpty(int column, int spelling) {
    emptySpellings[column] |= spelling;
    if (emptySpellings[column] == (BARE | QUOTED) && !format.nullString().isPresent()) {
      throw records.failure(
          "column "
              + columns.get(column).name()
              + " holds both \"\" and empty fields, so the empty ones may mean NULL",
          Remedy.DECLARE_NULL_TEXT);
    }
  }

  /** Reads {@code 00 ff} or {@code 00ff}, in place. */
  private void decodeHex(ColumnBatch batch, int row, int column) {
    byte[] data = batch.bytes().array();
    int start = batch.start(row, column);
    int end = start + batch.length(row, column);
    int to = start;
    for (int from = start; from < end; from += from + 2 < end && data[from + 2] == ' ' ? 3 : 2) {
      int high = HEX_VALUES[data[from] & 0xff];
      int low = from + 1 < end ? HEX_VALUES[data[from + 1] & 0xff] : -1;
      if (high < 0 || low < 0) {
        throw records.failure(
            String.format(
                "column %s is binary, and %s is not hexadecimal such as '00 ff'",
                columns.get(column).name(), Excerpt.of(data, from, end - from)),
            Remedy.CORRECT_INPUT);
      }
      data[to++] = (byte) (high << 4 | low);
    }
    batch.setSlice(row, column, start, to - start);
  }

  @Override
  public void close() throws IOException {
    records.close();
  }
}
