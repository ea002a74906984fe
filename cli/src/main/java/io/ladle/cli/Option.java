package io.ladle.cli;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.lang3.ArrayUtils;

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
  SCHEMA(Group.CONNECTION, "NAME", "Schema of the tables; also as -- --schema NAME"),
  TIME_ZONE(Group.CONNECTION, "ZONE", "Zone in which instants are written and read (default: UTC)"),
  RELAXED_ISOLATION(Group.CONNECTION, "", "Read rows that are not yet committed"),
  SQOOP_COMPATIBLE(
      Group.COMPATIBILITY, "", "Keep Sqoop's bytes and types, for the readers that depend on them"),
  VERBOSE(Group.GENERAL, "", "Add a stack trace to a failure"),
  HELP(Group.GENERAL, "", "Show these flags"),

  TABLE(Group.TABLE, "NAME", "Table or view, as NAME or SCHEMA.NAME"),
  COLUMNS(Group.COLUMNS, "A,B", "Columns and their order in the files (default: all)"),
  MAP_COLUMN_JAVA(
      Group.TABLE, "A=TYPE,B=TYPE", "Types in the files; String also admits an unknown type"),
  QUERY(Group.STATEMENT, "e", "SQL", "The SELECT to import, or the statement to run"),

  WHERE(Group.SINGLE_IMPORT, "SQL", "Condition that rows must meet"),
  SPLIT_BY(
      Group.SINGLE_IMPORT,
      "COLUMN",
      "Column or expression to divide the rows on (default: the primary key)"),
  BOUNDARY_QUERY(
      Group.SINGLE_IMPORT, "SQL", "Gives the least and greatest value of that column to import"),
  NEW_DATA(Group.MERGE, "PATH", "Directory of the newer rows"),
  ONTO(Group.MERGE, "PATH", "Directory of the older rows"),
  TARGET_DIR(Group.TARGET, "PATH", "Directory to write (default for an import: the table's name)"),
  EXCLUDE_TABLES(Group.ALL_TABLES, "A,B", "Tables to leave out"),

  WAREHOUSE_DIR(Group.IMPORT, "PATH", "Write to PATH/TABLE"),
  APPEND(Group.IMPORT, "", "Add files to the directory if it exists"),
  DELETE_TARGET_DIR(Group.OUTPUT, "", "Replace the directory's content once the new is complete"),
  AS_TEXTFILE(Group.FORMAT, "", "Write delimited text (the default)"),
  AS_PARQUETFILE(Group.FORMAT, "", "Write Parquet"),
  AS_ORCFILE(Group.FORMAT, "", "Write ORC"),
  AS_AVRODATAFILE(Group.FORMAT, "", "Write Avro"),
  AS_SEQUENCEFILE(Group.FORMAT, "", "Write SequenceFiles of delimited text"),
  COMPRESS(Group.OUTPUT, "z", "", "Compress with gzip, or the format's form of it"),
  COMPRESSION_CODEC(
      Group.OUTPUT,
      "CODEC",
      "gzip, snappy, zstd, deflate, bzip2, lz4 or none, or Hadoop's class for it"),
  HIVE_DROP_IMPORT_DELIMS(Group.IMPORT, "", "Remove LF, CR and 0x01 from text columns"),
  HIVE_DELIMS_REPLACEMENT(Group.IMPORT, "TEXT", "Replace them with this instead"),

  FETCH_SIZE(Group.IMPORT, "N", "Rows at a time, where a driver fetches in groups (default: 1000)"),

  INCREMENTAL(
      Group.INCREMENTAL, "MODE", "Import only what is new: append, or lastmodified if rows change"),
  CHECK_COLUMN(Group.NEWER, "COLUMN", "The column that tells newer rows from older"),
  LAST_VALUE(
      Group.START,
      "VALUE",
      "Where the last import ended (default: the watermark, or else the beginning)"),
  WATERMARK(Group.INCREMENTAL, "NAME", "Remember under this name where each import ends"),
  MERGE_KEY(Group.NEWER, "A,B", "New rows replace the old ones that match on these columns"),

  HIVE_IMPORT(Group.HIVE_IMPORT, "", "Import into a Hive table, which is created if it is missing"),
  HIVE_TABLE(
      Group.HIVE_TABLE,
      "NAME",
      "The table, as NAME or DATABASE.NAME (default for an import: the source's name)"),
  HIVE_DATABASE(Group.HIVE_TABLE, "NAME", "Its database (default: the one in Hive's URL)"),
  HIVE_OVERWRITE(
      Group.HIVE_IMPORT, "", "Replace the rows of the table, or of the partitions that get rows"),
  CREATE_HIVE_TABLE(Group.HIVE_IMPORT, "", "Fail if the table exists"),
  HIVE_ADD_COLUMNS(Group.HIVE_IMPORT, "", "Add the source's new columns to the table"),
  EXTERNAL_TABLE_DIR(Group.HIVE_IMPORT, "PATH", "Make a new table external, with its files here"),
  MAP_COLUMN_HIVE(Group.HIVE_TABLE, "A=TYPE,B=TYPE", "Hive's types for these columns"),
  HIVE_PARTITION(Group.HIVE_TABLE, "A=X/B=Y", "The partition, as Hive names it"),
  HIVE_PARTITION_KEY(
      Group.HIVE_TABLE, "KEY", "One partition key. With no value, each row has its own"),
  HIVE_PARTITION_VALUE(Group.HIVE_TABLE, "VALUE", "That key's value"),
  HCATALOG_TABLE(
      Group.HIVE_TABLE, "NAME", "As --hive-import --hive-table, but the table must exist"),
  HCATALOG_DATABASE(Group.HIVE_TABLE, "NAME", "As --hive-database"),
  HCATALOG_PARTITION_KEYS(
      Group.HIVE_TABLE, "A,B", "Partition keys. For those with no value, each row has its own"),
  HCATALOG_PARTITION_VALUES(Group.HIVE_TABLE, "X,Y", "The values of the first of those keys"),
  CREATE_HCATALOG_TABLE(Group.HIVE_IMPORT, "", "Create the table, and fail if it exists"),
  DROP_AND_CREATE_HCATALOG_TABLE(
      Group.HIVE_IMPORT, "", "Replace the table with a new one, once that is complete"),
  HCATALOG_STORAGE_STANZA(
      Group.HIVE_IMPORT, "DDL", "How a new table is stored, such as STORED AS ORC"),
  HIVE_URL(
      Group.HIVE_SERVER,
      "URL",
      "HiveServer2, such as jdbc:hive2://host:10000/ (default: LADLE_HIVE_URL)"),
  HIVE_PASSWORD_FILE(Group.HIVE_SERVER, "PATH", "File that holds the password for Hive"),
  HIVE_HOME(Group.HIVE_SERVER, "DIR", "Take the address from DIR/conf/hive-site.xml"),

  EXPORT_DIR(Group.EXPORT, "PATH", "Directory, file or glob to read, in any of the formats"),
  UPDATE_KEY(Group.EXPORT, "A,B", "Update the rows that match on these columns"),
  UPDATE_MODE(Group.EXPORT, "MODE", "updateonly (the default), or allowinsert for the rest too"),
  CALL(Group.EXPORT, "PROCEDURE", "Call this with each record instead of writing a table"),
  STAGING_TABLE(Group.EXPORT, "NAME", "Load this empty table first, and move the rows from there"),
  CLEAR_STAGING_TABLE(Group.EXPORT, "", "Delete what the staging table holds"),
  COMMIT_EVERY(Group.EXPORT, "N", "Commit after each N records; a failure then leaves those"),
  SKIP_RECORDS(Group.EXPORT, "N", "Resume after the N records that an earlier run committed"),

  NUM_MAPPERS(
      Group.TRANSFER, "m", "N", "Most connections that read, or threads that convert (default: 4)"),
  ON_LOSS(Group.TRANSFER, "RULE", "fail (the default) or allow, if a value cannot arrive exactly"),
  RUN_ID(Group.TRANSFER, "ID", "Names the run, so that repeating it never repeats rows"),
  MAX_ROWS_PER_SECOND(Group.TRANSFER, "N", "Move no more rows than this, over all connections"),
  VALIDATE(Group.TRANSFER, "", "Compare the content of source and target before publishing"),
  SNAPSHOT(
      Group.READING,
      "RULE",
      "shared (the default), or none to let each connection read a moment of its own"),
  DIRECT(
      Group.TRANSFER,
      "",
      "With --sqoop-compatible, mysqldump's spellings; the fast path is always on"),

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

  CREATE(Group.JOB, "NAME", "Save the tool and the flags that follow --"),
  EXEC(Group.JOB, "NAME", "Run a job. Flags after -- override its own, for this run"),
  LIST(Group.JOB, "", "Print the jobs' names"),
  SHOW(Group.JOB, "NAME", "Print a job's flags and its last value"),
  DELETE(Group.JOB, "NAME", "Remove a job and its watermark"),
  IMPORT_FROM(
      Group.JOB, "METASTORE", "Take over every job of Sqoop's metastore, given as a URL or a path"),
  META_CONNECT(
      Group.JOB, "METASTORE", "The job belongs to this metastore, and its first run takes it over"),
  COMMITTED(Group.OUTCOME, "", "For resolve: the rows are there"),
  NOT_COMMITTED(Group.OUTCOME, "", "For resolve: the rows are not there"),
  OOZIE_URL(
      Group.OOZIE, "URL", "Oozie's address, such as http://host:11000/oozie (default: OOZIE_URL)"),
  SHARELIB_ROOT(
      Group.INSTALLATION,
      "PATH",
      "Directory of the sharelibs or their lib_ folders (default: ask Oozie)"),
  DRIVERS(Group.INSTALLATION, "A.jar,B.jar", "Local JDBC drivers to add to the sharelib"),
  TIMEOUT(Group.EXAMINATION, "SECONDS", "How long the test workflow may take (default: 300)"),
  CHECK_VALUES(Group.SCAN, "", "Read each step's rows, and find the values that would fail it"),
  VALIDATOR(Group.VALIDATOR, "CLASS", "Only Sqoop's own class; --validate compares content"),
  VALIDATION_THRESHOLD(
      Group.VALIDATOR, "CLASS", "Only Sqoop's own class; no difference is allowed"),
  VALIDATION_FAILUREHANDLER(
      Group.VALIDATOR, "CLASS", "Only Sqoop's own classes; a difference fails the run"),
  BATCH(Group.IDLE, "", "Rows always go in batches"),
  AUTORESET_TO_ONE_MAPPER(Group.IDLE, "", "A table with no key is read on one connection anyway"),
  SPLIT_LIMIT(Group.IDLE, "N", "Splits and files follow -m"),
  DIRECT_SPLIT_SIZE(Group.IDLE, "N", "Splits and files follow -m"),
  INLINE_LOB_LIMIT(Group.IDLE, "N", "Large values always stay in their rows"),
  TEMPORARY_ROOTDIR(Group.IDLE_CONNECTION, "PATH", "Output is staged beside its target"),
  HCATALOG_HOME(Group.IDLE, "DIR", "Hive is reached through HiveServer2"),
  BINDIR(Group.IDLE, "DIR", "No code is generated"),
  OUTDIR(Group.IDLE, "DIR", "No code is generated"),
  CLASS_NAME(Group.IDLE, "NAME", "No code is generated"),
  PACKAGE_NAME(Group.IDLE, "NAME", "No code is generated"),
  JAR_FILE(Group.IDLE, "FILE", "No code is generated"),
  ESCAPE_MAPPING_COLUMN_NAMES(Group.IDLE, "BOOLEAN", "No code is generated"),
  MAPREDUCE_JOB_NAME(Group.IDLE, "NAME", "No job is started"),
  HADOOP_MAPRED_HOME(Group.IDLE_CONNECTION, "DIR", "No job is started"),
  HADOOP_HOME(Group.IDLE_CONNECTION, "DIR", "No job is started"),
  SKIP_DIST_CACHE(Group.IDLE_CONNECTION, "", "No job is started"),
  CONNECTION_MANAGER(Group.IDLE_CONNECTION, "CLASS", "The URL chooses the dialect"),
  METADATA_TRANSACTION_ISOLATION_LEVEL(
      Group.IDLE_CONNECTION, "LEVEL", "Metadata is read at the database's own level"),
  ORACLE_ESCAPING_DISABLED(
      Group.IDLE_CONNECTION, "BOOLEAN", "Names are looked up in any case, and then quoted"),
  DEFAULT_CHARACTER_SET(
      Group.IDLE_CONNECTION, "NAME", "Given after -- for mysqldump; files are always UTF-8"),
  THROW_ON_ERROR(Group.IDLE_CONNECTION, "", "A failure always has a message and a status");

  /** A heading in the help, and the tools that take the options under it. */
  @SuppressWarnings("ImmutableEnumChecker") // The lists are never changed.
  public enum Group {
    OOZIE("Oozie", Tool.INSTALL_OOZIE, Tool.DOCTOR),
    INSTALLATION("Oozie", Tool.INSTALL_OOZIE),
    EXAMINATION("Oozie", Tool.DOCTOR),
    TABLE("Source and target", Tool.IMPORT, Tool.EXPORT, Tool.CREATE_HIVE_TABLE),
    COLUMNS("Source and target", Tool.IMPORT, Tool.EXPORT, Tool.CREATE_HIVE_TABLE, Tool.MERGE),
    STATEMENT("Source and target", Tool.IMPORT, Tool.EVAL),
    SINGLE_IMPORT("Source and target", Tool.IMPORT),
    MERGE("Source and target", Tool.MERGE),
    TARGET("Source and target", Tool.IMPORT, Tool.MERGE),
    ALL_TABLES("Source and target", Tool.IMPORT_ALL_TABLES),
    EXPORT("Source and target", Tool.EXPORT),
    IMPORT("Files", Tool.IMPORT, Tool.IMPORT_ALL_TABLES),
    OUTPUT("Files", Tool.IMPORT, Tool.IMPORT_ALL_TABLES, Tool.MERGE),
    FORMAT("Files", Tool.IMPORT, Tool.IMPORT_ALL_TABLES, Tool.CREATE_HIVE_TABLE),
    INCREMENTAL("Incremental loads", Tool.IMPORT),
    START("Incremental loads", Tool.IMPORT, Tool.STATE),
    NEWER("Incremental loads", Tool.IMPORT, Tool.MERGE),
    HIVE_IMPORT("Hive", Tool.IMPORT, Tool.IMPORT_ALL_TABLES, Tool.CREATE_HIVE_TABLE),
    HIVE_TABLE("Hive", Tool.IMPORT, Tool.IMPORT_ALL_TABLES, Tool.EXPORT, Tool.CREATE_HIVE_TABLE),
    HIVE_SERVER(
        "Hive",
        Tool.IMPORT,
        Tool.IMPORT_ALL_TABLES,
        Tool.EXPORT,
        Tool.CREATE_HIVE_TABLE,
        Tool.DOCTOR),
    TRANSFER("Transfer", Tool.IMPORT, Tool.IMPORT_ALL_TABLES, Tool.EXPORT),
    READING("Transfer", Tool.IMPORT, Tool.IMPORT_ALL_TABLES),
    CONNECTION("Connection", ArrayUtils.addAll(Tool.withDatabase(), Tool.DOCTOR, Tool.SCAN)),
    TEXT(
        "Text files",
        Tool.IMPORT,
        Tool.IMPORT_ALL_TABLES,
        Tool.EXPORT,
        Tool.CREATE_HIVE_TABLE,
        Tool.MERGE),
    INPUT_TEXT("Text files that are read", Tool.IMPORT, Tool.IMPORT_ALL_TABLES, Tool.EXPORT),
    JOB("Saved jobs", Tool.JOB),
    OUTCOME("Unknown outcomes", Tool.STATE),
    SCAN("Scanning", Tool.SCAN),
    COMPATIBILITY("General", Tool.withData()),
    GENERAL("General", Tool.withFlags()),
    VALIDATOR("Accepted, with nothing to do", Tool.IMPORT, Tool.IMPORT_ALL_TABLES, Tool.EXPORT),
    IDLE(
        "Accepted, with nothing to do",
        Tool.IMPORT,
        Tool.IMPORT_ALL_TABLES,
        Tool.EXPORT,
        Tool.MERGE),
    IDLE_CONNECTION("Accepted, with nothing to do", Tool.withDatabase());

    private final String heading;
    private final List<Tool> tools;

    Group(String heading, Tool... tools) {
      this.heading = heading;
      this.tools = Arrays.asList(tools);
    }

    String heading() {
      return heading;
    }

    /** Whether the tool takes these options and also has a use for them. */
    public boolean mattersTo(Tool tool) {
      return appliesTo(tool)
          && this != IDLE
          && this != IDLE_CONNECTION
          && this != VALIDATOR
          && (this != INPUT_TEXT || tool == Tool.EXPORT);
    }

    boolean appliesTo(Tool tool) {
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

  /** Whether any text is a well-formed value. */
  boolean takesFreeText() {
    return !valueName.matches("|N|CHAR|MODE|RULE|CODEC|ZONE|CLASS|A=.*");
  }

  boolean takesCharacter() {
    return valueName.equals("CHAR");
  }

  /** Whether an empty value means something, rather than a variable that was not set. */
  boolean mayBeEmpty() {
    return valueName.equals("TEXT") || this == WHERE || this == HIVE_PARTITION;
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
