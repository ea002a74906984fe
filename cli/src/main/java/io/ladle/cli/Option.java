package io.ladle.cli;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The one table of options. {@code TARGET_DIR} is {@code --target-dir} on the command line and
 * {@code <target-dir>} in an Oozie node.
 */
public enum Option {
  CONNECT(Group.CONNECTION, "URL", "JDBC URL, such as jdbc:mysql://host/database"),
  USERNAME(Group.CONNECTION, "NAME", "Database user"),
  PASSWORD_FILE(
      Group.CONNECTION, "PATH", "File that holds the password, on any Hadoop file system"),
  PASSWORD_ALIAS(Group.CONNECTION, "ALIAS", "The password's alias in a Hadoop credential provider"),
  PASSWORD_PROMPT(Group.CONNECTION, "P", "", "Ask for the password on the terminal"),
  PASSWORD(Group.CONNECTION, "TEXT", "The password in clear; LADLE_PASSWORD is safer"),
  DRIVER(Group.CONNECTION, "CLASS", "JDBC driver class, if the URL does not find it"),
  CONNECTION_PARAM_FILE(Group.CONNECTION, "FILE", "Local properties file for the driver"),
  VERBOSE(Group.CONNECTION, "", "Add a stack trace to a failure"),
  HELP(Group.CONNECTION, "", "Show these flags"),

  TABLE(Group.TRANSFER, "NAME", "Table or view, as NAME or SCHEMA.NAME"),
  COLUMNS(Group.TRANSFER, "A,B", "Columns and their order in the files (default: all)"),
  NUM_MAPPERS(Group.TRANSFER, "m", "N", "Most connections that move rows (default: 4)"),
  TIME_ZONE(Group.TRANSFER, "ZONE", "Zone of MySQL TIMESTAMP values in the files (default: UTC)"),
  ON_LOSS(
      Group.TRANSFER, "fail|allow", "What to do if a value cannot arrive exactly (default: fail)"),

  QUERY(Group.IMPORT, "e", "SQL", "SELECT to import instead of a table"),
  WHERE(Group.IMPORT, "SQL", "Condition that rows must meet"),
  SPLIT_BY(Group.IMPORT, "COLUMN", "Column to divide the rows on (default: the primary key)"),
  TARGET_DIR(Group.IMPORT, "PATH", "Directory to write (default: the table's name)"),
  WAREHOUSE_DIR(Group.IMPORT, "PATH", "Write to PATH/TABLE"),
  APPEND(Group.IMPORT, "", "Add files to the directory if it exists"),
  DELETE_TARGET_DIR(Group.IMPORT, "", "Replace the directory's content once the new is complete"),
  AS_TEXTFILE(Group.IMPORT, "", "Write delimited text (the default)"),
  COMPRESS(Group.IMPORT, "z", "", "Compress with gzip"),
  COMPRESSION_CODEC(Group.IMPORT, "CODEC", "Compress with this Hadoop codec, by name or class"),

  EXPORT_DIR(Group.EXPORT, "PATH", "Directory, file or glob to read"),

  FIELDS_TERMINATED_BY(Group.TEXT, "CHAR", "Field separator (default: comma)"),
  LINES_TERMINATED_BY(Group.TEXT, "CHAR", "Record separator (default: \\n)"),
  ENCLOSED_BY(Group.TEXT, "CHAR", "Quote every field with this"),
  OPTIONALLY_ENCLOSED_BY(Group.TEXT, "CHAR", "Quote the fields that need it"),
  ESCAPED_BY(Group.TEXT, "CHAR", "Escape character"),
  MYSQL_DELIMITERS(Group.TEXT, "", "Comma, \\n, backslash escapes and optional single quotes"),
  NULL_STRING(Group.TEXT, "TEXT", "NULL in a text column (default: null)"),
  NULL_NON_STRING(Group.TEXT, "TEXT", "NULL in any other column (default: null)"),
  HEADER(Group.TEXT, "", "Each file's first line names its columns"),

  INPUT_FIELDS_TERMINATED_BY(Group.INPUT_TEXT, "CHAR", "Overrides --fields-terminated-by"),
  INPUT_LINES_TERMINATED_BY(Group.INPUT_TEXT, "CHAR", "Overrides --lines-terminated-by"),
  INPUT_ENCLOSED_BY(Group.INPUT_TEXT, "CHAR", "Overrides --enclosed-by"),
  INPUT_OPTIONALLY_ENCLOSED_BY(Group.INPUT_TEXT, "CHAR", "Overrides --optionally-enclosed-by"),
  INPUT_ESCAPED_BY(Group.INPUT_TEXT, "CHAR", "Overrides --escaped-by"),
  INPUT_NULL_STRING(Group.INPUT_TEXT, "TEXT", "Overrides --null-string"),
  INPUT_NULL_NON_STRING(Group.INPUT_TEXT, "TEXT", "Overrides --null-non-string"),

  DIRECT(Group.IDLE, "", "The fast path is always on"),
  BATCH(Group.IDLE, "", "Rows always go in batches"),
  AUTORESET_TO_ONE_MAPPER(Group.IDLE, "", "A table with no key is read on one connection anyway"),
  BINDIR(Group.IDLE, "DIR", "No code is generated"),
  OUTDIR(Group.IDLE, "DIR", "No code is generated"),
  CLASS_NAME(Group.IDLE, "NAME", "No code is generated"),
  PACKAGE_NAME(Group.IDLE, "NAME", "No code is generated");

  /** A heading in the help, and the tools that take the options under it. */
  @SuppressWarnings("ImmutableEnumChecker") // The sets are never changed.
  public enum Group {
    IMPORT("Import", Tool.IMPORT),
    EXPORT("Export", Tool.EXPORT),
    TRANSFER("Rows and columns", Tool.IMPORT, Tool.EXPORT),
    CONNECTION("Connection", Tool.IMPORT, Tool.EXPORT, Tool.LIST_DATABASES, Tool.LIST_TABLES),
    TEXT("Text files", Tool.IMPORT, Tool.EXPORT),
    INPUT_TEXT("Text files that are read", Tool.IMPORT, Tool.EXPORT),
    IDLE("Accepted for Sqoop's sake, with nothing to do", Tool.IMPORT, Tool.EXPORT);

    private final String heading;
    private final List<Tool> tools;

    Group(String heading, Tool... tools) {
      this.heading = heading;
      this.tools = Arrays.asList(tools);
    }

    String heading() {
      return heading;
    }

    public boolean appliesTo(Tool tool) {
      return tools.contains(tool);
    }
  }

  private final Group group;
  private final String letter;
  private final String valueName;
  private final String description;

  Option(Group group, String valueName, String description) {
    this(group, "", valueName, description);
  }

  Option(Group group, String letter, String valueName, String description) {
    this.group = group;
    this.letter = letter;
    this.valueName = valueName;
    this.description = description;
  }

  /** Finds an option by its name or its letter, given with no dashes. */
  static Optional<Option> named(String name) {
    return Arrays.stream(values())
        .filter(
            option -> option.word().equals(name) || (!name.isEmpty() && option.letter.equals(name)))
        .findFirst();
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public Group group() {
    return group;
  }

  public boolean isSwitch() {
    return valueName.isEmpty();
  }

  /** Whether an empty value means something, rather than a variable that was not set. */
  boolean mayBeEmpty() {
    return valueName.equals("TEXT") || this == WHERE;
  }

  /** Returns the option as the help shows it, such as {@code -m, --num-mappers N}. */
  String synopsis() {
    return ((letter.isEmpty() ? "" : "-" + letter + ", ") + this + " " + valueName).trim();
  }

  String description() {
    return description;
  }

  @Override
  public String toString() {
    return "--" + word();
  }
}
