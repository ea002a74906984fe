package io.ladle.cli;

import io.ladle.engine.LadleException;
import io.ladle.engine.Names;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;

/** The first word of a command line. */
public enum Tool {
  IMPORT("Copy a table or a query into a directory or a Hive table"),
  IMPORT_ALL_TABLES("Copy every table of a database, each into its own directory or Hive table"),
  EXPORT("Write the rows of files or of a Hive table into a table, all or none"),
  CREATE_HIVE_TABLE("Create the Hive table that an import would, with no rows"),
  MERGE("Lay one directory's rows over another's, by key, into a third"),
  EVAL("Run one SQL statement and print its result"),
  LIST_DATABASES("Print the databases on a server"),
  LIST_TABLES("Print the tables in a database"),
  JOB("Save a command line, run it, or take it over from Sqoop"),
  STATE("Show, reset or settle what Ladle remembers between runs"),
  INSTALL_OOZIE("Upload the sharelib, have Oozie reload it, and print the remaining steps"),
  DOCTOR("Check an installation on Oozie from end to end, and say what to fix"),
  SCAN("Say which Sqoop steps under a path will run, and what will differ"),
  VERSION("Print Ladle's version"),
  HELP("List the tools, or the flags of one");

  private final String summary;

  Tool(String summary) {
    this.summary = summary;
  }

  static Tool named(String word) {
    List<String> words = Arrays.stream(values()).map(Tool::word).collect(Collectors.toList());
    if (words.contains(word)) {
      return values()[words.indexOf(word)];
    }
    if (StringUtils.containsWhitespace(word)) {
      // Not shown: it may be a whole command line, with its password.
      throw LadleException.usage(
          "The tool's name has spaces. Give each word as an argument of its own.");
    }
    Refusal.ofTool(word);
    throw LadleException.usage(
        "There is no tool " + word + "." + Names.suggestion(word, words) + " See ladle help.");
  }

  static Tool[] withFlags() {
    return ArrayUtils.removeElements(values(), VERSION, HELP);
  }

  /** Returns those that a job can run. */
  static Tool[] withData() {
    return ArrayUtils.removeElements(withFlags(), JOB, STATE, INSTALL_OOZIE, DOCTOR, SCAN);
  }

  static Tool[] withDatabase() {
    return ArrayUtils.removeElements(withData(), MERGE);
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  String summary() {
    return summary;
  }
}
