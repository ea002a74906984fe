package io.ladle.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.testkit.TestDatabase;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.CoordinatorAction.Status;
import org.apache.oozie.client.OozieClient;
import org.apache.oozie.client.WorkflowAction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** Both examples together, on a source that changes, with one action killed and one rerun. */
@ExtendWith(Cluster.Shared.class)
class CoordinatorExamplesIT {
  private static final int RATE = 500;
  private static final String INSERT =
      "INSERT INTO live (customer, note, total, due, placed) SELECT customer, note, total, due, placed FROM orders";

  private final Cluster cluster;
  private final OozieClient oozie;
  private final Path data;
  private volatile boolean writing = true;

  CoordinatorExamplesIT(Cluster cluster) throws IOException {
    this.cluster = cluster;
    oozie = cluster.sandbox().oozie();
    data = new Path(cluster.newDirectory(), "live");
  }

  @Test
  void theExportEqualsTheSource() throws Exception {
    TestDatabase db = cluster.database();
    db.execute("CREATE TABLE live LIKE orders");
    db.execute("CREATE TABLE live_copy LIKE orders_copy");
    db.execute("ALTER TABLE live MODIFY id INT AUTO_INCREMENT");
    db.execute(INSERT);
    // At this rate these take a minute, so the first action is killed in mid-copy.
    db.execute(
        "INSERT INTO live (customer) SELECT 'ballast' FROM orders a, orders b, orders c, orders d, orders e");
    Command daily = run("daily-export", "-DhoursPerDay=3", "-DcopyTable=live_copy");
    Command hourly =
        run(
            "hourly-load",
            "-Dend=2024-01-01T03:00Z",
            "-DsourceTable=live",
            "-DhiveTable=live",
            "-Dladle.lease.silence=3s",
            "-DmaxRowsPerSecond=" + RATE);
    await(hourly, () -> hourly.err().contains("@1 load"));
    String id = StringUtils.substringBetween(hourly.err(), "Submitted ", "\n");

    await(hourly, this::hasStagedFile);
    db.execute("DELETE FROM live WHERE customer = 'ballast'");
    ExecutorService writer = Executors.newSingleThreadExecutor();
    try {
      Future<?> written = writer.submit(this::write);
      oozie.kill(id, "action", "1");
      assertThat(hourly.endsWith(1).out()).endsWith("DONEWITHERROR\n");
      writing = false;
      written.get();
    } finally {
      writing = false;
      writer.shutdown();
    }
    db.execute(INSERT);

    assertThat(oozie.getCoordJobInfo(id).getActions())
        .extracting(CoordinatorAction::getStatus)
        .containsExactly(Status.KILLED, Status.SUCCEEDED, Status.SUCCEEDED);
    assertThat(cluster.hdfs().exists(new Path(hour("00"), "_SUCCESS"))).isFalse();
    List<String> second = idsOf("01");
    List<String> third = idsOf("02");
    assertThat(second).isNotEmpty().doesNotContainAnyElementsOf(third);
    long thirdWritten = cluster.dataFiles(hour("02"))[0].getModificationTime();
    Path marker = new Path(hour("01"), "_marker");
    cluster.write(marker, "");

    Properties replayed = rerun(id, 2);
    assertThat(cluster.hdfs().exists(marker)).as("Oozie deleted the output").isFalse();
    assertThat(idsOf("01")).isEqualTo(second);
    assertThat(replayed)
        .containsEntry("lastValue", second.get(second.size() - 1))
        .containsEntry("consistency", "snapshot");
    assertThat(cluster.dataFiles(hour("02")))
        .extracting(FileStatus::getModificationTime)
        .containsExactly(thirdWritten);
    assertThat(db.rows("SELECT id FROM live_copy"))
        .as("the export waits for the first hour")
        .isEmpty();

    rerun(id, 1);
    daily.succeeds();
    assertThat(db.rows("SELECT * FROM live_copy ORDER BY id"))
        .isEqualTo(db.rows("SELECT * FROM live ORDER BY id"));
    assertThat(Stream.of(idsOf("01"), idsOf("02"), idsOf("00")).flatMap(List::stream))
        .containsExactlyElementsOf(db.rows("SELECT id FROM live ORDER BY id"));
    assertThat(cluster.workspace().shell("bin/ladle state show").succeeds().out())
        .contains("/apps/hourly-load@load:live: last value ");
  }

  private Command run(String example, String... properties) throws IOException {
    return cluster
        .workspace()
        .sandbox(
            ArrayUtils.addAll(
                new String[] {"run", "coordinator-examples/" + example, "-DdataDir=" + data},
                properties));
  }

  /** Keeps a transaction open most of the time, so that windows end beside rows in flight. */
  private Void write() throws Exception {
    try (TestDatabase source = cluster.sandbox().login().connect()) {
      source.connection().setAutoCommit(false);
      while (writing) {
        source.execute("INSERT INTO live (customer, placed) VALUES ('late', NOW(6))");
        Thread.sleep(100);
        source.connection().commit();
      }
    }
    return null;
  }

  private boolean hasStagedFile() throws IOException {
    try {
      var files = cluster.hdfs().listFiles(data, true);
      while (files.hasNext()) {
        if (files.next().getPath().getName().contains("part-")) {
          return true;
        }
      }
      return false;
    } catch (FileNotFoundException notYet) {
      return false;
    }
  }

  /** Returns the node's action data. */
  private Properties rerun(String coordinator, int number) throws Exception {
    String action = coordinator + "@" + number;
    String first = oozie.getCoordActionInfo(action).getExternalId();
    oozie.reRunCoord(coordinator, "action", Integer.toString(number), false, false);
    CoordinatorAction again;
    do {
      Thread.sleep(100);
      again = oozie.getCoordActionInfo(action);
    } while (first.equals(again.getExternalId())
        || !again.getStatus().name().matches("SUCCEEDED|KILLED|FAILED"));
    WorkflowAction node = Workflows.node(oozie.getJobInfo(again.getExternalId()), "load");
    assertThat(again.getStatus()).as(node.getErrorMessage()).isEqualTo(Status.SUCCEEDED);
    return NodeReport.data(node);
  }

  private static void await(Command running, Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      assertThat(running.process().isAlive()).as("alive, after:%n%s", running.err()).isTrue();
      Thread.sleep(50);
    }
  }

  private Path hour(String hour) {
    return new Path(data, "dt=2024-01-01/hr=" + hour);
  }

  private List<String> idsOf(String hour) throws SQLException {
    try (TestDatabase hive = cluster.hive()) {
      return hive.rows("SELECT id FROM live WHERE hr = '" + hour + "'").stream()
          .sorted(Comparator.comparing(Integer::valueOf))
          .toList();
    }
  }
}
