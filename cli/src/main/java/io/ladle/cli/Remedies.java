package io.ladle.cli;

import io.ladle.engine.Remedy;
import java.util.Optional;

/** Words the engine's remedies in terms of the options. */
final class Remedies {
  private Remedies() {}

  /** Advises no flag that the command would refuse. */
  static String of(Remedy remedy, Optional<Arguments> command, boolean inWorkflow) {
    if (remedy == Remedy.APPEND_OR_REPLACE && command.isPresent()) {
      if (command.get().tool() == Tool.MERGE) {
        return "Use --delete-target-dir to replace its content.";
      }
      if (command.get().has(Option.INCREMENTAL)) {
        return "Use --merge-key to replace the rows that changed, or --append to keep every version.";
      }
    }
    return of(remedy, inWorkflow);
  }

  static String of(Remedy remedy, boolean inWorkflow) {
    switch (remedy) {
      case ADD_DRIVER:
        return "Check --connect and --driver, or add the driver's jar "
            + (inWorkflow
                ? "to the ladle sharelib or the workflow's lib folder."
                : "to Ladle's sharelib folder, to LADLE_CLASSPATH or with -libjars.");
      case CHECK_ADDRESS:
        return "Check the host and port in --connect, and that the database is reachable from "
            + (inWorkflow ? "every YARN node." : "this machine.");
      case CHECK_LOGIN:
        return "Check --username and the password, and that the account may log in from this host.";
      case CHECK_TABLE:
        return "Check --table and --connect; the list-tables tool shows what is there.";
      case APPEND_OR_REPLACE:
        return "Use --delete-target-dir to replace its content, or --append to add to it.";
      case PROTECT_DELIMITERS:
        return "Add --escaped-by or --optionally-enclosed-by, choose other delimiters, or accept"
            + " the damage with --on-loss allow.";
      case ESCAPE_QUOTES:
        return "Add --escaped-by, or accept the damage with --on-loss allow.";
      case CHOOSE_NULL_TEXT:
        return "Choose another --null-string and --null-non-string, or accept it with --on-loss allow.";
      case DECLARE_NULL_TEXT:
        return "Say what stands for NULL with --input-null-string and --input-null-non-string.";
      case DECLARE_DELIMITERS:
        return "Check that line (a title row must go), and that --input-fields-terminated-by,"
            + " --input-optionally-enclosed-by, --input-escaped-by and --columns describe the file.";
      case DECLARE_HEADER:
        return "Add --header, or --header=false if that line is data.";
      case DECLARE_ZONE:
        return "Give the zone with --time-zone. Numbers are then read as Sqoop's milliseconds since 1970.";
      case MAP_UNKNOWN_TYPE:
        return "Move it as text with --map-column-java COLUMN=String, or leave it out with --columns.";
      case KEEP_AS_TEXT:
        return "Keep the column as text with --map-column-java COLUMN=String, or accept the change with --on-loss allow.";
      case KEEP_AS_NUMBER:
        return "Keep the number with --map-column-java COLUMN=Long, or accept the change with --on-loss allow.";
      case LEAVE_OUT_OR_RENAME:
        return "Leave one out with --columns, or rename it in a --query.";
      case CHOOSE_COLUMNS:
        return "Correct the files' column names, or name those to export with --columns.";
      case NAME_FIELD:
        return "Name it in the header; --columns can then leave it out.";
      case CLEAR_STAGING_TABLE:
        return "Add --clear-staging-table to delete its rows.";
      case RESUME:
        return "Remove the cause, and run again with that number as --skip-records.";
      case CORRECT_INPUT:
        return "Correct the value, or give the column a type that holds it.";
      case ACCEPT_LOSS:
        return "Correct the value, widen the column, or accept the change with --on-loss allow.";
      case RESOLVE_OUTCOME:
        return "Look whether they are there, and run ladle state resolve NAME with --committed or --not-committed; ladle state show has the name.";
      case RAISE_HEAP:
        return "If rows really are that large, raise "
            + (inWorkflow ? "the launcher's memory.mb." : "the heap, as in LADLE_OPTS=-Xmx4g.");
      default:
        return aboutState(remedy, inWorkflow);
    }
  }

  private static String aboutState(Remedy remedy, boolean inWorkflow) {
    switch (remedy) {
      case NAME_WATERMARK:
        return "Name the load with --watermark: an existing name goes on from there, and a new one is a separate load.";
      case RESET_WATERMARK:
        return "Say where it is to start with ladle state reset.";
      case CHOOSE_CHECK_COLUMN:
        return "Give a --check-column whose values only grow, such as an id or a time of change.";
      case RESTORE_BASE:
        return "Put the old data back, or start from the beginning with ladle state reset.";
      case NAME_COLUMNS:
        return "Name the files' fields with --columns, or add --header.";
      case CHOOSE_MERGE_KEY:
        return "Check --merge-key.";
      case GRANT_TEMPORARY_TABLES:
        return "Grant the account CREATE TEMPORARY TABLES, or make the table InnoDB.";
      case CHECK_STATE_DIRECTORY:
        return "Name a directory that this user may write in "
            + (inWorkflow ? "the job property ladle.state-dir." : "LADLE_STATE_DIR.");
      default:
        return aboutHive(remedy, inWorkflow);
    }
  }

  private static String aboutHive(Remedy remedy, boolean inWorkflow) {
    switch (remedy) {
      case GIVE_HIVE_URL:
        return "Give --hive-url, "
            + (inWorkflow
                ? "the job property ladle.hive-url, a hive2 credential"
                : "LADLE_HIVE_URL")
            + " or a hive-site.xml with hive.server2.thrift.bind.host.";
      case CHECK_HIVE_URL:
        return "Check Hive's URL and login, and that HiveServer2 is running.";
      case NAME_HIVE_TABLE:
        return "Export the table by its name, with --hive-table.";
      case ADD_HIVE_COLUMNS:
        return "Add them with --hive-add-columns, or leave them out with --columns.";
      case ALIGN_HIVE_COLUMNS:
        return "Change the table, or list the source's columns in --columns to leave Hive's others NULL. --hive-add-columns adds new ones.";
      case NAME_PARTITION:
        return "Name the partition with --hive-partition KEY=VALUE.";
      case ESCAPE_IN_HIVE:
        return "Let the table hold it (the serde properties escape.delim, serialization.escape.crlf and serialization.null.format), or change the value with --hive-drop-import-delims or --on-loss allow.";
      case CHANGE_HIVE_COLUMN:
        return "Give the column a type that holds it (for a new table, with --map-column-hive), or accept the change with --on-loss allow.";
      case DECLARE_HIVE_ESCAPE:
        return "Give --hive-url so that the table says, or --input-escaped-by '\\0' if backslashes are data.";
      case FOLLOW_HIVE_TABLE:
        return "A table that exists decides: leave that flag out, or change the table.";
      case FILL_EXISTING_TABLE:
        return "Leave out --create-hive-table or --create-hcatalog-table to import into it.";
      default:
        throw new AssertionError(remedy);
    }
  }
}
