package io.ladle.bench;

import static io.ladle.bench.SqoopSettings.CORES;
import static io.ladle.bench.SqoopSettings.mappers;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Sqoop 1.4.7 with {@code --direct}, which hands the work to MySQL's programs in {@code client}.
 */
record SqoopDirectPeer(Path checkout, Database database, Path client) implements Peer {
  static void requireClient(Path folder) {
    for (String program : List.of("mysqldump", "mysqlimport")) {
      if (!Files.isExecutable(folder.resolve(program))) {
        throw new BenchmarkFailure("Cannot find " + program + " in " + folder);
      }
    }
  }

  @Override
  public String name() {
    return "Sqoop --direct";
  }

  @Override
  public Spelling spelling() {
    return Spelling.quoted('\'');
  }

  @Override
  public List<Candidate> candidates(Transfer transfer) {
    if (transfer instanceof Export export && !export.localInfile()) {
      return List.of();
    }
    List<SqoopSettings> plausible =
        SqoopSettings.isTiny(transfer)
            ? List.of(SqoopSettings.quickStart())
            : List.of(mappers(CORES), mappers(2 * CORES));
    return plausible.stream()
        .map(
            settings ->
                new Candidate(
                    settings.label(),
                    (scratch, target) -> command(settings, transfer, scratch, target)))
        .toList();
  }

  private ProcessBuilder command(
      SqoopSettings settings, Transfer transfer, Path scratch, Path target) throws IOException {
    List<String> last = new ArrayList<>(List.of("--direct"));
    if (transfer instanceof Import) {
      // mysqldump's own spelling spares Sqoop from parsing each row.
      last.addAll(List.of("--mysql-delimiters", "--", "--no-tablespaces"));
    } else {
      // A direct export takes its delimiter from the output flag, and compresses unless told not
      // to.
      last.addAll(List.of("--fields-terminated-by", String.valueOf(Lineitem.DELIMITER)));
      last.addAll(List.of("--columns", String.join(",", transfer.table().columns())));
      last.addAll(List.of("--", "--compress=0"));
    }
    last.add("--ssl-mode=" + database.sslMode());
    ProcessBuilder command = settings.command(checkout, database, transfer, scratch, target, last);
    command
        .environment()
        .merge("PATH", client.toString(), (path, first) -> first + File.pathSeparator + path);
    return command;
  }
}
