package io.ladle.bench;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Spark's JDBC source and sink, on all the machine's cores. */
record SparkPeer(Path checkout) implements Peer {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /** What spark-submit would give the JVM, as far as these jobs need it. */
  private static final List<String> OPENED =
      List.of(
          "java.lang",
          "java.lang.invoke",
          "java.nio",
          "java.util",
          "sun.nio.ch",
          "sun.util.calendar");

  @Override
  public String name() {
    return "Spark";
  }

  @Override
  public Spelling spelling() {
    return Spelling.quoted('"');
  }

  @Override
  public List<Candidate> candidates(Transfer transfer) {
    return Stream.of(CORES, 2 * CORES)
        .limit(SqoopSettings.isTiny(transfer) ? 1 : 2)
        .map(
            tasks ->
                new Candidate(
                    "local[%d] -XX:+UseParallelGC".formatted(tasks),
                    (scratch, target) -> command(transfer, tasks, scratch, target)))
        .toList();
  }

  private ProcessBuilder command(Transfer transfer, int tasks, Path scratch, Path target)
      throws IOException, SQLException {
    Path module = checkout.resolve("bench/spark/target");
    Database database = transfer.database();
    Table table = transfer.table();
    List<String> words =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx2g",
                "-XX:+UseParallelGC"));
    OPENED.forEach(name -> words.add("--add-opens=java.base/" + name + "=ALL-UNNAMED"));
    words.addAll(
        List.of(
            "-Djava.io.tmpdir=" + scratch,
            "-Dspark.master=local[" + tasks + "]",
            "-classpath",
            module.resolve("classes")
                + File.pathSeparator
                + Files.readString(module.resolve("classpath")),
            "io.ladle.bench.spark.SparkTransfer",
            "url=" + database.url(List.of(database.batchRewriting())),
            "user=" + database.user(),
            "passwordFile=" + database.passwordFile(),
            "dbtable=" + table.name(),
            "numPartitions=" + tasks));
    if (transfer instanceof Import job) {
      words.addAll(
          List.of(
              "target=" + target,
              "format=" + job.format().word(),
              "partitionColumn=" + table.key(),
              "lowerBound=1",
              "upperBound=" + database.greatestKey(table),
              "fetchsize=" + database.streamingFetchSize()));
    } else if (transfer instanceof Export job) {
      words.addAll(
          List.of("source=" + job.input().path(), "sep=" + Lineitem.DELIMITER, "batchsize=10000"));
    }
    ProcessBuilder command = new ProcessBuilder(words).directory(scratch.toFile());
    command.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    return command;
  }
}
