package io.ladle.cli;

import io.ladle.engine.LadleException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/** Sqoop's tools and flags that Ladle does not have. Each is refused by name, with what to use. */
enum Refusal {
  METASTORE(
      "Saved jobs need no server: give every machine the same LADLE_STATE_DIR.", "metastore", ""),
  HBASE(
      "Import into a directory, and load that with HBase's ImportTsv.",
      "",
      "hbase-table column-family hbase-row-key hbase-create-table hbase-bulkload"),
  ACCUMULO(
      "Import into a directory, and load that with Accumulo's own tools.",
      "",
      "accumulo-table accumulo-column-family accumulo-row-key accumulo-visibility"
          + " accumulo-create-table accumulo-batch-size accumulo-max-latency accumulo-zookeepers"
          + " accumulo-instance accumulo-user accumulo-password"),
  MAINFRAME(
      "Copy the data sets with an FTP client.", "import-mainframe", "dataset datasettype tape"),
  CODE_GENERATION(
      "Leave it out: no file that Ladle writes needs a generated class.", "codegen", ""),
  POSTGRESQL_BOOLEANS(
      "Spell the booleans with CASE in a --query.", "", "boolean-true-string boolean-false-string"),
  SQL_SERVER(
      "Put hints into a --query, and session settings into the URL.",
      "",
      "table-hints identity-insert non-resilient"),
  NETEZZA(
      "Leave it out: Netezza is read and written through plain JDBC.",
      "",
      "partitioned-access max-errors log-dir encoding ctrl-chars trunc-string crin-string ignore-zero");

  private final String advice;
  private final String tools;
  private final String flags;

  Refusal(String advice, String tools, String flags) {
    this.advice = advice;
    this.tools = tools;
    this.flags = flags;
  }

  static void ofTool(String word) {
    refuse(refusal -> refusal.tools().contains(word), "tool " + word);
  }

  static void ofFlag(String name) {
    refuse(refusal -> refusal.flags().contains(name), "flag --" + name);
  }

  private static void refuse(Predicate<Refusal> applies, String what) {
    for (Refusal refusal : values()) {
      if (applies.test(refusal)) {
        throw LadleException.usage("Ladle does not have Sqoop's " + what + ". " + refusal.advice);
      }
    }
  }

  String advice() {
    return advice;
  }

  List<String> tools() {
    return Arrays.asList(StringUtils.split(tools));
  }

  List<String> flags() {
    return Arrays.asList(StringUtils.split(flags));
  }
}
