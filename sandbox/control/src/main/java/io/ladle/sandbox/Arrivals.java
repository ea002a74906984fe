package io.ladle.sandbox;

import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import org.apache.oozie.client.OozieClientException;

/** Prints what the demo's round trip left in Hive and in the database. */
final class Arrivals {
  private Arrivals() {}

  static void print(Sandbox sandbox, String workflow)
      throws IOException, OozieClientException, SQLException {
    Properties imported =
        NodeReport.data(sandbox.oozie().getWorkflowActionInfo(workflow + "@import"));
    printHiveTable(sandbox, imported.getProperty("hiveTable"), imported.getProperty("path"));
    printTable(sandbox.login());
  }

  private static void printHiveTable(Sandbox sandbox, String table, String path)
      throws SQLException {
    try (TestDatabase hive = new Sandbox.Login(sandbox.hiveUrl(), Sandbox.USER, "").connect()) {
      System.out.printf("%n%s in Hive, at %s%n", table, path);
      hive.rows("SELECT * FROM " + table).forEach(Arrivals::printRow);
    }
  }

  private static void printRow(String row) {
    System.out.println(row.replace("\n", "\\n"));
  }

  private static void printTable(Sandbox.Login login) throws SQLException {
    try (TestDatabase database = login.connect()) {
      List<String> copy = database.rows("SELECT * FROM orders_copy ORDER BY id");
      System.out.printf("%norders_copy in %s%n", login.url());
      copy.forEach(Arrivals::printRow);
      if (!copy.equals(database.rows("SELECT * FROM orders ORDER BY id"))) {
        throw new SandboxException("orders_copy differs from orders.");
      }
      System.out.printf("%nAll %s rows of orders_copy equal those of orders.%n", copy.size());
    }
  }
}
