package io.ladle.cli;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One of Sqoop's metastores. It is read once, only if it is needed, and never written. */
final class Metastore {
  private final String address;
  private final boolean named;
  private final Supplier<List<List<@Nullable String>>> rows;
  private @Nullable Map<String, SqoopJob> jobs;

  /** Each row has a job's name, a property's name, its value and its class. */
  Metastore(String address, boolean named, Supplier<List<List<@Nullable String>>> rows) {
    this.address = address;
    this.named = named;
    this.rows = rows;
  }

  /** Returns a URL with no secret in it, or a full path. */
  String address() {
    return address;
  }

  /** False for the one in the home directory that Sqoop uses when none is named. */
  boolean isNamed() {
    return named;
  }

  Map<String, SqoopJob> jobs() {
    if (jobs == null) {
      Map<String, SqoopJob> read = new TreeMap<>();
      for (List<@Nullable String> row : rows.get()) {
        String value = row.get(2);
        if (value != null) {
          read.computeIfAbsent(String.valueOf(row.get(0)), SqoopJob::new)
              .put(String.valueOf(row.get(3)), String.valueOf(row.get(1)), value);
        }
      }
      jobs = read;
    }
    return jobs;
  }
}
