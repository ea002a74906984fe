package io.ladle.sandbox;

import io.ladle.sandbox.faults.Site;
import io.ladle.testkit.TestDatabase;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;

/** The shared sandbox, as the fault suite needs it. */
final class FaultSite implements Site, AutoCloseable {
  private final Cluster cluster;
  private final FileSystem admin;

  FaultSite(Cluster cluster) throws IOException, InterruptedException {
    this.cluster = cluster;
    admin = cluster.sandbox().hdfs(Sandbox.HDFS_USER);
  }

  @Override
  public Configuration settings() {
    return cluster.sandbox().settings();
  }

  @Override
  public Path newDirectory() throws IOException {
    return cluster.newDirectory();
  }

  @Override
  public FileSystem admin() {
    return admin;
  }

  @Override
  public TestDatabase hive() throws SQLException {
    return cluster.hive();
  }

  @Override
  public Workflow workflow(List<String> commandLine, java.nio.file.Path library)
      throws IOException {
    Path jar = new Path(newDirectory(), library.getFileName().toString());
    cluster.hdfs().copyFromLocalFile(new Path(library.toUri()), jar);
    String arguments =
        commandLine.stream()
            .map(word -> "<arg>" + StringEscapeUtils.escapeXml10(word) + "</arg>")
            .collect(Collectors.joining());
    String xml =
        Workflows.oneStep(
            "<ladle xmlns='uri:oozie:ladle-action:1.0'>%s<file>%s</file></ladle>"
                .formatted(arguments, jar));
    return new Workflow() {
      private WorkflowJob job;

      @Override
      public Map.Entry<Integer, String> run() throws Exception {
        job =
            job == null
                ? cluster.run(Map.of("workflow.xml", xml), Map.of())
                : cluster.rerun(job, ",");
        WorkflowAction step = Workflows.node(job, "step");
        if (job.getStatus() == WorkflowJob.Status.SUCCEEDED) {
          return Map.entry(0, "");
        }
        return Map.entry(
            "LADLE_NO_RETRY".equals(step.getErrorCode()) ? 5 : 4,
            step.getErrorCode() + " " + step.getErrorMessage());
      }
    };
  }

  @Override
  public void close() throws IOException {
    admin.close();
  }
}
