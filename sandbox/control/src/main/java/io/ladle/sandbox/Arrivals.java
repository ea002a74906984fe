package io.ladle.sandbox;

import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.OozieClientException;

/** Prints what the demo's round trip left in HDFS and in the database. */
final class Arrivals {
  private Arrivals() {}

  static void print(Sandbox sandbox, String workflow)
      throws IOException, InterruptedException, OozieClientException, SQLException {
    Properties imported =
        NodeReport.data(sandbox.oozie().getWorkflowActionInfo(workflow + "@import"));
    printFiles(sandbox, new Path(imported.getProperty("path")));
    printTable(sandbox.login());
  }

  private static void printFiles(Sandbox sandbox, Path directory)
      throws IOException, InterruptedException {
    try (FileSystem hdfs = sandbox.hdfs(Sandbox.USER)) {
      for (FileStatus file : hdfs.listStatus(directory)) {
        System.out.printf("%n%s (%s bytes)%n", file.getPath(), file.getLen());
        try (InputStream content = hdfs.open(file.getPath())) {
          content.transferTo(System.out);
        }
      }
    }
  }

  private static void printTable(Sandbox.Login login) throws SQLException {
    try (TestDatabase database = login.connect()) {
      List<String> copy = database.rows("SELECT * FROM orders_copy ORDER BY id");
      System.out.printf("%norders_copy in %s%n", login.url());
      copy.forEach(row -> System.out.println(row.replace("\n", "\\n")));
      if (!copy.equals(database.rows("SELECT * FROM orders ORDER BY id"))) {
        throw new SandboxException("orders_copy differs from orders.");
      }
      System.out.printf("%nAll %s rows of orders_copy equal those of orders.%n", copy.size());
    }
  }
}
