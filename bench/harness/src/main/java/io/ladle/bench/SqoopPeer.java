package io.ladle.bench;

import static io.ladle.bench.SqoopSettings.CORES;
import static io.ladle.bench.SqoopSettings.mappers;

import java.nio.file.Path;
import java.util.List;

/** Sqoop 1.4.7 over JDBC. */
record SqoopPeer(Path checkout) implements Peer {
  private static final String LONG_STATEMENTS = "-Dsqoop.export.records.per.statement=1000";
  private static final String PARALLEL_GC = "-XX:+UseParallelGC";

  @Override
  public String name() {
    return "Sqoop";
  }

  @Override
  public Spelling spelling() {
    return Spelling.bare(',');
  }

  @Override
  public List<Candidate> candidates(Transfer transfer) {
    // Without this, Sqoop often takes MySQL 8.4's columns in alphabetical order.
    List<String> columns = List.of("--columns", String.join(",", transfer.table().columns()));
    return plausibleSettings(transfer).stream()
        .map(
            settings ->
                new Candidate(
                    settings.label(),
                    (scratch, target) ->
                        settings.command(checkout, transfer, scratch, target, columns)))
        .toList();
  }

  private static List<SqoopSettings> plausibleSettings(Transfer transfer) {
    if (transfer instanceof Import job && job.format() == Import.Format.ORC) {
      // It writes ORC only through a Hive metastore.
      return List.of();
    }
    if (SqoopSettings.isTiny(transfer)) {
      return List.of(mappers(1), SqoopSettings.quickStart());
    }
    SqoopSettings perCore = mappers(CORES).jvm(PARALLEL_GC);
    SqoopSettings twoPerCore = mappers(2 * CORES).jvm(PARALLEL_GC);
    if (transfer instanceof Import job && !job.format().isText()) {
      // In UTC, so that its milliseconds can be checked against the dates.
      return List.of(perCore.jvm("-Duser.timezone=UTC"));
    }
    if (transfer.database() instanceof PostgresDatabase) {
      return transfer instanceof Import
          ? List.of(perCore.with("--fetch-size=10000"), twoPerCore)
          : List.of(
              perCore,
              perCore.with(LONG_STATEMENTS),
              perCore
                  .with(LONG_STATEMENTS, "--batch")
                  .driver(transfer.database().batchRewriting()));
    }
    if (transfer instanceof Import) {
      return List.of(
          mappers(1).jvm(PARALLEL_GC),
          mappers(CORES),
          perCore,
          twoPerCore,
          perCore.driver("useServerPrepStmts=true"));
    }
    return List.of(
        mappers(1).jvm(PARALLEL_GC).with(LONG_STATEMENTS),
        mappers(CORES),
        perCore.with(LONG_STATEMENTS),
        twoPerCore.with(LONG_STATEMENTS),
        perCore.with(LONG_STATEMENTS, "--batch").driver(transfer.database().batchRewriting()),
        perCore
            .with(LONG_STATEMENTS)
            .driver(
                "useServerPrepStmts=true", "cachePrepStmts=true", "prepStmtCacheSqlLimit=1000000"));
  }
}
