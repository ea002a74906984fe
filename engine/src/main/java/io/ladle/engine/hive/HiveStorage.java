package io.ladle.engine.hive;

import io.ladle.engine.LadleException;
import io.ladle.engine.Remedy;
import io.ladle.engine.batch.Excerpt;
import io.ladle.engine.format.FileFormat;
import io.ladle.engine.format.FormatSettings;
import io.ladle.engine.format.Formats;
import io.ladle.engine.plan.Compression;
import io.ladle.engine.plan.FileType;
import io.ladle.engine.plan.TextFormat;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.conf.Configuration;

/** How a table's files are laid out, in Ladle's terms. */
final class HiveStorage {
  static final String SEPARATOR = "field.delim";
  static final String ESCAPE = "escape.delim";
  static final String NULL = "serialization.null.format";
  static final String ESCAPES_LINE_BREAKS = "serialization.escape.crlf";
  static final String HEADER_LINES = "skip.header.line.count";

  /**
   * It changes no row that Ladle writes, and keeps Hive's vectorized reader off a table. That
   * reader garbles a binary value which follows a string with an escape in it.
   */
  static final Map<String, String> SAFE_FOR_BINARY =
      Collections.singletonMap("serialization.last.column.takes.rest", "true");

  static final String TEXT_SERDE = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";

  /** Those that {@link #text} reads. */
  static final List<String> TEXT_PROPERTIES =
      Arrays.asList(
          SEPARATOR, "serialization.format", ESCAPE, NULL, ESCAPES_LINE_BREAKS, HEADER_LINES);

  /** The properties that change how text is read, each with the values that do not. */
  private static final String[][] USUAL_TEXT = {
    {HEADER_LINES, "0|1"},
    {"skip.footer.line.count", "0"},
    {"line.delim", "\n|10"},
    {"textinputformat.record.delimiter", "\n"},
    {"serialization.encoding", "(?i)utf-?8"},
    {"hive.serialization.decode.binary.as.base64", "(?i)true"},
    {"timestamp.formats", ""},
    {SEPARATOR, "(?s)(?!-\\d+$)(\\p{ASCII}.*)?"}
  };

  private final HiveTable table;

  HiveStorage(HiveTable table) {
    this.table = table;
  }

  /** Returns nothing for a format that only Hive reads and writes. */
  Optional<FileType> fileType() {
    switch (StringUtils.substringAfterLast(table.serde(), ".")
        + " "
        + StringUtils.substringAfterLast(table.inputFormat(), ".")) {
      case "LazySimpleSerDe TextInputFormat":
        return Optional.of(FileType.TEXT);
      case "LazySimpleSerDe SequenceFileInputFormat":
        return Optional.of(FileType.SEQUENCE);
      case "ParquetHiveSerDe MapredParquetInputFormat":
        return Optional.of(FileType.PARQUET);
      case "OrcSerde OrcInputFormat":
        return Optional.of(FileType.ORC);
      case "AvroSerDe AvroContainerInputFormat":
        return Optional.of(FileType.AVRO);
      default:
        return Optional.empty();
    }
  }

  boolean isText() {
    return fileType().filter(FileType::isText).isPresent();
  }

  /** Whether Ladle's readers and writers see its files as Hive does. */
  boolean isKnown() {
    // A schema of its own has names in another case, aliases and defaults.
    boolean ownSchema =
        fileType().equals(Optional.of(FileType.AVRO))
            && (table.property("avro.schema.literal").isPresent()
                || table.property("avro.schema.url").isPresent());
    return table.isPlainFiles()
        && fileType().isPresent()
        && !ownSchema
        && !unusualText().isPresent();
  }

  /** Names what could make Hive read lines of text other than as they were meant. */
  Optional<String> unusualText() {
    if (!isText()) {
      boolean lines =
          table.inputFormat().endsWith(".TextInputFormat") && !table.serde().endsWith("JsonSerDe");
      return lines ? Optional.of("the serde " + table.serde()) : Optional.empty();
    }
    return Arrays.stream(USUAL_TEXT)
        .filter(
            usual -> table.property(usual[0]).filter(value -> !value.matches(usual[1])).isPresent())
        .map(usual -> "the property " + usual[0])
        .findFirst();
  }

  int timestampDigits() {
    return fileType().equals(Optional.of(FileType.AVRO))
        ? 3
        : fileType().equals(Optional.of(FileType.PARQUET)) ? 6 : 9;
  }

  boolean hasHeader() {
    return isText() && table.property(HEADER_LINES).equals(Optional.of("1"));
  }

  Optional<Compression> compression() {
    String name =
        table
            .property(
                fileType().equals(Optional.of(FileType.ORC))
                    ? "orc.compress"
                    : "parquet.compression")
            .orElse("");
    String known =
        name.toUpperCase(Locale.ROOT).replace("ZLIB", "DEFLATE").replace("UNCOMPRESSED", "NONE");
    return Optional.ofNullable(isText() ? null : EnumUtils.getEnum(Compression.class, known));
  }

  TextFormat text() {
    return TextFormat.delimited()
        .fieldSeparator(
            character(
                table
                    .property(SEPARATOR)
                    .orElse(table.property("serialization.format").orElse("1"))))
        .escape(table.property(ESCAPE).map(HiveStorage::character).orElse(TextFormat.NONE))
        .escapesLineBreaks(Boolean.parseBoolean(table.property(ESCAPES_LINE_BREAKS).orElse("")))
        .hiveNull(table.property(NULL).orElse("\\N"))
        .header(hasHeader() ? TextFormat.Header.PRESENT : TextFormat.Header.ABSENT)
        .build();
  }

  /** Hive takes a number for a character's code. */
  private static char character(String value) {
    return value.isEmpty() ? ' ' : (char) NumberUtils.toByte(value, (byte) value.charAt(0));
  }

  /** Returns the rules under which any value survives. */
  static TextFormat.Builder losslessText() {
    return TextFormat.delimited()
        .fieldSeparator('\1')
        .escape('\\')
        .escapesLineBreaks(true)
        .hiveNull("\\N")
        .header(TextFormat.Header.ABSENT);
  }

  /** Returns the DDL that declares the rules of a text. */
  static String rowFormat(TextFormat text, List<HiveColumn> columns) {
    Map<String, String> properties = new LinkedHashMap<>();
    char separator = text.fieldSeparator();
    properties.put(
        SEPARATOR,
        Character.isDigit(separator) ? Integer.toString(separator) : String.valueOf(separator));
    if (text.escape() != TextFormat.NONE) {
      properties.put(ESCAPE, String.valueOf(text.escape()));
      properties.put(ESCAPES_LINE_BREAKS, "true");
      if (columns.stream().anyMatch(HiveColumn::isBinary)) {
        properties.putAll(SAFE_FOR_BINARY);
      }
    }
    text.hiveNull().ifPresent(marker -> properties.put(NULL, marker));
    return "ROW FORMAT SERDE "
        + HiveSql.literal(TEXT_SERDE)
        + " WITH SERDEPROPERTIES "
        + HiveSql.properties(properties);
  }

  /** Refuses delimiters that were asked for and are not the table's. */
  void refuseOtherDelimiters(TextFormat asked) {
    TextFormat own = text();
    if (asked.separatorStated() && asked.fieldSeparator() != own.fieldSeparator()) {
      throw contradiction(
          "separates its fields with "
              + shown(own.fieldSeparator())
              + ", and not "
              + shown(asked.fieldSeparator()));
    }
    if (asked.escapeStated() && asked.escape() != own.escape()) {
      throw contradiction(
          "escapes with " + shown(own.escape()) + ", and not " + shown(asked.escape()));
    }
  }

  private static String shown(char delimiter) {
    return delimiter == TextFormat.NONE ? "nothing" : Excerpt.of(String.valueOf(delimiter));
  }

  LadleException contradiction(String fact) {
    return LadleException.usage(
        "The Hive table " + table + " " + fact + ".", Remedy.FOLLOW_HIVE_TABLE);
  }

  /** Returns the format of its files. {@code text} applies if they are text. */
  FileFormat format(
      TextFormat text,
      Optional<Compression> compression,
      int writers,
      int hiveVersion,
      Configuration configuration) {
    FormatSettings settings =
        FormatSettings.of(table.name(), text, compression, writers, configuration)
            .forHive(hiveVersion);
    FileFormat format = Formats.of(fileType().orElseThrow(IllegalStateException::new), settings);
    return isText() ? new HiveText(format, table.columns()) : format;
  }
}
