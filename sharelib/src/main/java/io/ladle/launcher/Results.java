package io.ladle.launcher;

import io.ladle.engine.Report;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;

/** Leaves a step's results where Oozie picks them up for the next nodes. */
final class Results {
  private Results() {}

  /** For {@code hadoop:counters()}. */
  static void writeCounters(Optional<Report> report, boolean export) throws IOException {
    long rows = report.map(Report::rows).orElse(0L);
    long bytes = report.map(Report::bytes).orElse(0L);
    String records = "{'MAP_INPUT_RECORDS':" + rows + ",'MAP_OUTPUT_RECORDS':" + rows + "}";
    String files =
        String.format(
            Locale.ROOT,
            "{'HDFS_BYTES_READ':%d,'HDFS_BYTES_WRITTEN':%d}",
            export ? bytes : 0,
            export ? 0 : bytes);
    // Each group has the name that Hadoop gives it now, and the one that Oozie's documents use.
    String counters =
        String.format(
            "{'ACTION_TYPE':'MAP_REDUCE',"
                + "'org.apache.hadoop.mapreduce.TaskCounter':%1$s,"
                + "'org.apache.hadoop.mapred.Task$Counter':%1$s,"
                + "'org.apache.hadoop.mapreduce.FileSystemCounter':%2$s,"
                + "'FileSystemCounters':%2$s}",
            records, files);
    try (Writer file = open("oozie.action.stats.properties")) {
      file.write(counters.replace('\'', '"'));
    }
  }

  /** For {@code wf:actionData()}. */
  static void writeActionData(Report report) throws IOException {
    Properties data = new Properties();
    data.setProperty("path", report.path());
    data.setProperty("rows", Long.toString(report.rows()));
    data.setProperty("bytes", Long.toString(report.bytes()));
    report.hiveTable().ifPresent(table -> data.setProperty("hiveTable", table));
    report.hivePartition().ifPresent(partition -> data.setProperty("hivePartition", partition));
    report.lastValue().ifPresent(value -> data.setProperty("lastValue", value));
    report
        .consistency()
        .map(held -> held.name().toLowerCase(Locale.ROOT).replace('_', '-'))
        .ifPresent(word -> data.setProperty("consistency", word));
    try (Writer file = open("oozie.action.output.properties")) {
      data.store(file, null);
    }
  }

  private static Writer open(String property) throws IOException {
    return Files.newBufferedWriter(Paths.get(System.getProperty(property)));
  }
}
