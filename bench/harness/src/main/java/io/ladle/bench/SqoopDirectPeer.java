package io.ladle.bench;

import static io.ladle.bench.SqoopSettings.CORES;
import static io.ladle.bench.SqoopSettings.mappers;

import io.ladle.testkit.CachedInstallation;
import io.ladle.testkit.Machine;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Sqoop 1.4.7 with {@code --direct}, which hands the work to mysqldump and mysqlimport. */
record SqoopDirectPeer(Path checkout) implements Peer {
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
    if (!(transfer.database() instanceof MySqlDatabase mysql)
        || (transfer instanceof Export export && !export.localInfile())
        || (transfer instanceof Import job && !job.format().isText())) {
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
                    (scratch, target) -> command(settings, transfer, mysql, scratch, target)))
        .toList();
  }

  private ProcessBuilder command(
      SqoopSettings settings, Transfer transfer, MySqlDatabase database, Path scratch, Path target)
      throws IOException, InterruptedException {
    Path client =
        CachedInstallation.fromCondaForge(
                Machine.cache().resolve("mysql-client-8.4"),
                "mysql-client=8.4.2",
                "leave sqoop-direct out of --peers")
            .resolve("bin");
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
    ProcessBuilder command = settings.command(checkout, transfer, scratch, target, last);
    command
        .environment()
        .merge("PATH", client.toString(), (path, first) -> first + File.pathSeparator + path);
    return command;
  }
}
