package io.ladle.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.OozieClient;
import org.apache.oozie.client.OozieClientException;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;

/** Times workflows from their submission to their success, and checks what each delivers. */
final class Submitter {
  /** In alphabetical order, which is how Sqoop often takes MySQL 8.4's columns. */
  private static final Table TABLE =
      new Table("ten_rows", List.of("id", "name", "price", "sold"), "id");

  private static final Set<String> UNFINISHED = Set.of("PREP", "RUNNING");
  private static final Duration POLL_INTERVAL = Duration.ofMillis(50);
  private static final Duration LIMIT = Duration.ofMinutes(30);

  private final StockCluster cluster;
  private final OozieClient oozie;
  private final FileSystem hdfs;
  private final Properties common = new Properties();
  private final RowDigest source;

  Submitter(StockCluster cluster) throws IOException, InterruptedException, SQLException {
    this.cluster = cluster;
    oozie = new OozieClient(cluster.export("OOZIE_URL"));
    Configuration hadoop = new Configuration();
    Path sites = new Path(cluster.export("HADOOP_CONF_DIR"));
    for (String site : List.of("core-site.xml", "hdfs-site.xml", "yarn-site.xml")) {
      hadoop.addResource(new Path(sites, site));
    }
    // Hadoop's shutdown hook would wait on a NameNode that the cluster's has just stopped.
    hadoop.setBoolean("fs.automatic.close", false);
    String user = System.getProperty("user.name");
    hdfs = FileSystem.get(FileSystem.getDefaultUri(hadoop), hadoop, user);

    String url = cluster.export("SANDBOX_JDBC_URL");
    String dbUser = cluster.export("SANDBOX_DB_USER");
    Path passwordFile = hdfs.makeQualified(new Path(cluster.export("SANDBOX_PASSWORD_FILE")));
    source = createTable(url, dbUser, passwordFile);

    common.setProperty(OozieClient.USER_NAME, user);
    common.setProperty(OozieClient.USE_SYSTEM_LIBPATH, "true");
    common.setProperty("nameNode", hdfs.getUri().toString());
    common.setProperty("resourceManager", hadoop.get("yarn.resourcemanager.address"));
    common.setProperty("jdbcUrl", url);
    common.setProperty("dbUser", dbUser);
    common.setProperty("passwordFile", passwordFile.toString());
    common.setProperty("table", TABLE.name());
  }

  private RowDigest createTable(String url, String user, Path passwordFile)
      throws IOException, SQLException {
    String password;
    try (InputStream file = hdfs.open(passwordFile)) {
      password = new String(file.readAllBytes(), UTF_8);
    }
    try (TestDatabase database =
        new TestDatabase(url, user, password, DriverManager.getConnection(url, user, password))) {
      database.execute(
          "CREATE TABLE %s (id INT PRIMARY KEY, name VARCHAR(20), price DECIMAL(8, 2), sold DATE)"
              .formatted(TABLE.name()));
      for (int id = 1; id <= 10; id++) {
        database.update(
            "INSERT INTO " + TABLE.name() + " VALUES (?, ?, ?, ?)",
            id,
            "item " + id,
            id + ".25",
            "2024-03-" + (10 + id));
      }
      return RowDigest.ofTable(database.connection(), TABLE, 0);
    }
  }

  /** Submits copies of a workflow at once, and returns the seconds until the last has succeeded. */
  double time(String stage, Workflow workflow, int copies)
      throws IOException, InterruptedException {
    String who = stage + ": " + workflow.title();
    List<Properties> jobs = upload(workflow, copies);
    // Lets the last run's containers end, and starts at any point between two of YARN's heartbeats.
    Thread.sleep(2000 + ThreadLocalRandom.current().nextInt(1000));
    try {
      long start = System.nanoTime();
      List<String> ids = new ArrayList<>();
      for (Properties job : jobs) {
        ids.add(oozie.run(job));
      }
      awaitEnd(who, ids);
      double seconds = (System.nanoTime() - start) / 1e9;
      for (int i = 0; i < copies; i++) {
        check(who, workflow, oozie.getJobInfo(ids.get(i)), jobs.get(i).getProperty("targetDir"));
      }
      System.err.printf(Locale.ROOT, "%s %.2f s%n", who, seconds);
      return seconds;
    } catch (OozieClientException e) {
      throw new IOException(who + ": " + e.getMessage(), e);
    }
  }

  /** Returns the properties of each copy. */
  private List<Properties> upload(Workflow workflow, int copies) throws IOException {
    Path folder = hdfs.makeQualified(new Path(UUID.randomUUID().toString()));
    Path application = new Path(folder, "app");
    try (OutputStream file = hdfs.create(new Path(application, "workflow.xml"))) {
      file.write(workflow.xml().getBytes(UTF_8));
    }
    List<Properties> jobs = new ArrayList<>();
    for (int copy = 0; copy < copies; copy++) {
      Properties job = new Properties();
      job.putAll(common);
      job.putAll(workflow.tool.jobProperties());
      job.setProperty(OozieClient.APP_PATH, application.toString());
      job.setProperty("targetDir", new Path(folder, "rows-" + copy).toString());
      jobs.add(job);
    }
    return jobs;
  }

  private void awaitEnd(String who, List<String> ids)
      throws InterruptedException, OozieClientException {
    Instant deadline = Instant.now().plus(LIMIT);
    for (String id : ids) {
      while (UNFINISHED.contains(oozie.getStatus(id))) {
        if (Instant.now().isAfter(deadline)) {
          throw new BenchmarkFailure(who + " did not end in " + LIMIT.toMinutes() + " minutes");
        }
        Thread.sleep(POLL_INTERVAL.toMillis());
      }
    }
  }

  private void check(String who, Workflow workflow, WorkflowJob job, String target)
      throws IOException, OozieClientException {
    WorkflowAction step = oozie.getWorkflowActionInfo(job.getId() + "@step");
    if (job.getStatus() != WorkflowJob.Status.SUCCEEDED) {
      throw new BenchmarkFailure(who + " is " + job.getStatus() + ": " + step.getErrorMessage());
    }
    // The same XML serves both tools, so make sure of who ran it.
    boolean ranJob = String.valueOf(step.getExternalChildIDs()).startsWith("job_");
    if (ranJob != (workflow.tool == Workflow.Tool.SQOOP)) {
      throw new BenchmarkFailure(who + (ranJob ? " ran a" : " ran no") + " MapReduce job");
    }
    if (workflow.tool != Workflow.Tool.NONE) {
      var copy = cluster.newLocalPath();
      hdfs.copyToLocalFile(false, new Path(target), new Path(copy.toUri()), true);
      new TextFolder(copy, false)
          .digest(Spelling.bare(','), TABLE.columns().size())
          .requireSameAs(source, who);
    }
  }
}
