package io.ladle.bench;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.ladle.bench.sqoop.SqoopLauncher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One way to tune Sqoop. {@code arguments} are any {@code -D} options, then flags. */
record SqoopSettings(
    int mappers, List<String> jvmOptions, List<String> arguments, List<String> driverOptions) {
  static final int CORES = Runtime.getRuntime().availableProcessors();

  /** Whether Sqoop's start-up is nearly all of the job, so that only its start-up can be tuned. */
  static boolean isTiny(Transfer transfer) {
    return transfer.source().rows() < 10_000;
  }

  static SqoopSettings mappers(int mappers) {
    return new SqoopSettings(mappers, List.of(), List.of(), List.of());
  }

  static SqoopSettings quickStart() {
    return mappers(1).jvm("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
  }

  SqoopSettings jvm(String... more) {
    return new SqoopSettings(mappers, plus(jvmOptions, more), arguments, driverOptions);
  }

  SqoopSettings with(String... more) {
    return new SqoopSettings(mappers, jvmOptions, plus(arguments, more), driverOptions);
  }

  SqoopSettings driver(String... more) {
    return new SqoopSettings(mappers, jvmOptions, arguments, plus(driverOptions, more));
  }

  String label() {
    return String.join(
        " ", Iterables.concat(List.of("-m " + mappers), arguments, driverOptions, jvmOptions));
  }

  /** Returns the command for a job, with {@code last} at its end. */
  ProcessBuilder command(
      Path checkout, Transfer transfer, Path scratch, Path target, List<String> last)
      throws IOException {
    List<String> words = new ArrayList<>(arguments);
    words.addAll(transfer.database().loginFlags(driverOptions));
    words.addAll(transfer.flags(target));
    if (transfer instanceof Import) {
      // Left to itself, Sqoop may split on another column of the key.
      words.addAll(List.of("--split-by", transfer.table().key()));
    }
    words.addAll(last);
    return new SqoopLauncher(checkout, jvmOptions)
        .command(scratch, transfer.tool(), mappers, words);
  }

  private static List<String> plus(List<String> words, String... more) {
    return ImmutableList.<String>builder().addAll(words).add(more).build();
  }
}
