package io.ladle.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ladle.cli.Surroundings;
import io.ladle.testkit.TestDatabase;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;

/** The sandbox with MySQL and Sqoop that the tests share. */
record Cluster(Workspace workspace, Sandbox sandbox, FileSystem hdfs, TestDatabase database)
    implements AutoCloseable {

  /** Starts the cluster for the first test that asks, and stops it after the last. */
  static final class Shared implements ParameterResolver {
    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
      return parameter.getParameter().getType() == Cluster.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
      return context
          .getRoot()
          .getStore(ExtensionContext.Namespace.GLOBAL)
          .getOrComputeIfAbsent(Cluster.class, key -> start());
    }

    private static Cluster start() {
      try {
        Workspace workspace = new Workspace();
        Sandbox sandbox = workspace.up("--mysql", "--sqoop");
        return new Cluster(
            workspace, sandbox, sandbox.hdfs(Sandbox.USER), sandbox.login().connect());
      } catch (Exception e) {
        throw new ParameterResolutionException("Cannot start the sandbox", e);
      }
    }
  }

  /** Runs the workflow among these files to its end. */
  WorkflowJob run(Map<String, String> files, Map<String, String> properties) throws Exception {
    return await(submit(files, properties));
  }

  Job submit(Map<String, String> files, Map<String, String> properties) throws Exception {
    Map<String, String> all = new HashMap<>(Map.of("oozie.use.system.libpath", "true"));
    all.putAll(properties);
    java.nio.file.Path folder = workspace.folder(Map.of());
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.createDirectories(folder.resolve(file.getKey()).getParent());
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    return submit(folder, all);
  }

  Job submit(java.nio.file.Path folder, Map<String, String> properties) throws Exception {
    return new Job(workspace.checkout(), sandbox, new Application(folder, properties));
  }

  WorkflowJob await(Job job) throws Exception {
    job.await();
    return sandbox.oozie().getJobInfo(job.id());
  }

  WorkflowJob awaitSuccess(Job job) throws Exception {
    WorkflowJob ended = await(job);
    assertThat(ended.getStatus())
        .as("%s", ended.getActions().stream().map(WorkflowAction::getErrorMessage).toList())
        .isEqualTo(WorkflowJob.Status.SUCCEEDED);
    return ended;
  }

  /** Returns the URL of a new database, {@code shop_...}, with copies of these tables. */
  String newDatabase(String name, String... tables) throws SQLException {
    database.execute("CREATE DATABASE " + name);
    for (String table : tables) {
      database.execute("CREATE TABLE %1$s.%2$s LIKE %2$s".formatted(name, table));
      database.execute("INSERT INTO %1$s.%2$s SELECT * FROM %2$s".formatted(name, table));
    }
    return database.url().replaceFirst("/shop\\b", "/" + name);
  }

  /** Runs a finished workflow again, but for the nodes named. */
  WorkflowJob rerun(WorkflowJob job, String skipped) throws Exception {
    Configuration first = new Configuration(false);
    first.addResource(new ByteArrayInputStream(job.getConf().getBytes(UTF_8)));
    Properties properties = new Properties();
    first.forEach(entry -> properties.setProperty(entry.getKey(), entry.getValue()));
    properties.setProperty("oozie.wf.rerun.skip.nodes", skipped);
    sandbox.oozie().reRun(job.getId(), properties);
    WorkflowJob again;
    do {
      Thread.sleep(100);
      again = sandbox.oozie().getJobInfo(job.getId());
    } while (again.getRun() == job.getRun() || again.getEndTime() == null);
    return again;
  }

  /** Returns a new connection to Hive as the user. It takes one statement at a time. */
  TestDatabase hive() throws SQLException {
    return new Sandbox.Login(sandbox.hiveUrl(), Sandbox.USER, "").connect();
  }

  /** Returns a new, empty directory of the user's. */
  Path newDirectory() throws IOException {
    Path directory = hdfs.makeQualified(new Path("tests/" + UUID.randomUUID()));
    hdfs.mkdirs(directory);
    return directory;
  }

  void write(Path file, String text) throws IOException {
    try (OutputStream out = hdfs.create(file)) {
      out.write(text.getBytes(UTF_8));
    }
  }

  List<String> names(Path directory) throws IOException {
    return Arrays.stream(hdfs.listStatus(directory)).map(file -> file.getPath().getName()).toList();
  }

  FileStatus[] dataFiles(Path directory) throws IOException {
    return hdfs.listStatus(directory, file -> file.getName().startsWith("part-"));
  }

  /** Returns the text of the directory's data files, in the order of their names. */
  String text(Path directory) throws IOException {
    StringBuilder text = new StringBuilder();
    for (FileStatus file : dataFiles(directory)) {
      try (InputStream in = hdfs.open(file.getPath())) {
        text.append(new String(in.readAllBytes(), UTF_8));
      }
    }
    return text.toString();
  }

  /** Checks that the files, in whatever format, have exactly the rows of one of the tables. */
  void assertHoldsTable(Path directory, String table) throws Exception {
    database.execute("CREATE TABLE read_back LIKE " + table);
    Surroundings shell =
        Surroundings.shell(Map.of("LADLE_PASSWORD", database.password()), System.out, System.err);
    try (var export = new io.ladle.cli.Command(sandbox.settings(), shell, false)) {
      String flags = "export --table read_back --connect %s --username %s --export-dir %s";
      export.run(List.of(flags.formatted(database.url(), database.user(), directory).split(" ")));
      assertThat(database.rows("SELECT * FROM read_back"))
          .isNotEmpty()
          .isEqualTo(database.rows("SELECT * FROM " + table));
    } finally {
      database.execute("DROP TABLE read_back");
    }
  }

  /** Returns everything that the node's launcher logged. */
  String log(WorkflowAction node) throws IOException {
    return log(node, "*");
  }

  /** Returns those of the launcher's logs whose names match, such as {@code stdout}. */
  String log(WorkflowAction node, String glob) throws IOException {
    StringBuilder log = new StringBuilder();
    var names = sandbox.containerLogs().getFileSystem().getPathMatcher("glob:**/" + glob);
    try (Stream<java.nio.file.Path> files =
        Files.walk(sandbox.containerLogs().resolve(node.getExternalId()))) {
      for (java.nio.file.Path file :
          files.filter(Files::isRegularFile).filter(names::matches).toList()) {
        log.append(new String(Files.readAllBytes(file), UTF_8));
      }
    }
    return log.toString();
  }

  /** Returns the id and type of every application that YARN has been given. */
  List<String> applications() throws Exception {
    try (YarnClient yarn = YarnClient.createYarnClient()) {
      yarn.init(sandbox.settings());
      yarn.start();
      List<String> applications = new ArrayList<>();
      for (ApplicationReport report : yarn.getApplications()) {
        applications.add(report.getApplicationId() + " " + report.getApplicationType());
      }
      return applications;
    }
  }

  @Override
  public void close() throws Exception {
    try (workspace) {
      database.close();
      hdfs.close();
      workspace.sandbox("down").succeeds();
      workspace.assertNothingIsLeft();
    }
  }
}
