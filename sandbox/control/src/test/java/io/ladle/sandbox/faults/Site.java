package io.ladle.sandbox.faults;

import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** The cluster that the suite runs on. */
public interface Site {
  /** A workflow of one node. Each call but the first reruns it. */
  interface Workflow {
    /** Returns the exit status that the node's end stands for, and its message. */
    Map.Entry<Integer, String> run() throws Exception;
  }

  Configuration settings();

  /** Returns a new, empty directory on HDFS. */
  Path newDirectory() throws IOException;

  /** Returns HDFS as its superuser, who sets quotas. */
  FileSystem admin();

  /** Returns a new connection to Hive. */
  TestDatabase hive() throws SQLException;

  /** {@code library} is a jar for the launcher's class path. */
  Workflow workflow(List<String> commandLine, java.nio.file.Path library) throws Exception;
}
