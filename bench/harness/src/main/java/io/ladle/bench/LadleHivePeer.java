package io.ladle.bench;

import io.ladle.testkit.HiveServer;
import io.ladle.testkit.TestDatabase;
import java.util.List;

/**
 * Ladle's import again, into a new table of a private HiveServer2 that has the target as its
 * folder.
 */
record LadleHivePeer(LadlePeer ladle) implements Peer {
  @Override
  public String name() {
    return "Ladle into Hive";
  }

  @Override
  public Spelling spelling() {
    return Spelling.bare('\1');
  }

  @Override
  public List<Candidate> candidates(Transfer transfer) {
    return transfer instanceof Import
        ? ladle.candidates(transfer).stream().map(LadleHivePeer::intoHive).toList()
        : List.of();
  }

  private static Candidate intoHive(Candidate toFiles) {
    return new Candidate(
        toFiles.settings(),
        (scratch, target) -> {
          ProcessBuilder command = toFiles.command().build(scratch, target);
          try (TestDatabase hive = HiveServer.shared().newDatabase()) {
            command
                .command()
                .addAll(
                    List.of(
                        "--hive-import",
                        "--hive-url",
                        hive.url(),
                        "--external-table-dir",
                        target.toString()));
          }
          return command;
        });
  }
}
