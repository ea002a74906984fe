package io.ladle.bench;

import io.ladle.bench.spark.SparkLauncher;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Spark's JDBC source and sink, on all the machine's cores. */
record SparkPeer(Path checkout) implements Peer {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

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
    Database database = transfer.database();
    Table table = transfer.table();
    List<String> words =
        new ArrayList<>(
            List.of(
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
    return new SparkLauncher(checkout, List.of("-Xmx2g", "-XX:+UseParallelGC"))
        .transfer(scratch, tasks, words);
  }
}
