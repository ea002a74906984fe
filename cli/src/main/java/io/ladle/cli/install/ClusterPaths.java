package io.ladle.cli.install;

import io.ladle.engine.LadleException;
import io.ladle.engine.fs.FileSystems;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Paths that Oozie and its launchers must find too. */
final class ClusterPaths {
  private ClusterPaths() {}

  /** Refuses a path that is local only because this machine has no Hadoop configuration. */
  static Path qualified(String typed, Configuration configuration) throws IOException {
    Path path = FileSystems.qualified(typed, configuration);
    if (path.toUri().getScheme().equals("file") && !typed.startsWith("file:")) {
      throw LadleException.usage(
          "The cluster's file system is not known here. Set HADOOP_CONF_DIR, or give -fs hdfs://HOST:PORT.");
    }
    return path;
  }
}
