package io.ladle.cli.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.ladle.engine.LadleException;
import io.ladle.engine.fs.FileSystems;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.jspecify.annotations.Nullable;

/** Submits the doctor's workflow, passes on what its launcher found, and removes it again. */
public final class Probe {
  static final String SUBJECT = "launcher";

  /**
   * The job property that names the file for the launcher's findings. An error message is too
   * short.
   */
  private static final String FINDINGS_PROPERTY = "ladle.doctor.findings";

  private static final String FINDINGS_FILE = "findings";
  private static final long POLL_MILLIS = 250;

  private final ProbeWorkflow workflow;
  private final Optional<String> resourceManager;
  private final long patienceSeconds;
  private final Configuration configuration;
  private @Nullable String unfinishedJob;
  private boolean hasFolder;

  public Probe(
      ProbeWorkflow workflow,
      Optional<String> resourceManager,
      long patienceSeconds,
      Configuration configuration) {
    this.workflow = workflow;
    this.resourceManager = resourceManager;
    this.patienceSeconds = patienceSeconds;
    this.configuration = configuration;
  }

  /** In a launcher, leaves the findings for the doctor that submitted it, if one did. */
  public static void answer(Findings findings, Configuration configuration) {
    String file = configuration.get(FINDINGS_PROPERTY);
    try {
      if (file != null) {
        write(
            FileSystems.of(new Path(file), configuration),
            new Path(file),
            String.join("\n", findings.lines()));
      }
    } catch (IOException e) {
      throw LadleException.of("Cannot write " + file, e);
    }
  }

  void run(OozieServer server, Findings findings) {
    try {
      Path folder = ClusterPaths.qualified(".ladle-doctor-" + UUID.randomUUID(), configuration);
      FileSystem system = FileSystems.of(folder, configuration);
      Runnable cleanup = () -> remove(server, system, folder);
      ShutdownHookManager.get().addShutdownHook(cleanup, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1);
      try {
        JsonNode job = await(server, submit(server, system, folder));
        findingsOf(job, new Path(folder, FINDINGS_FILE), system).forEach(findings::addLine);
      } finally {
        cleanup.run();
      }
    } catch (IOException e) {
      findings.fail(SUBJECT, LadleException.of("Cannot keep a workflow in your home directory", e));
    } catch (LadleException e) {
      findings.fail(SUBJECT, e);
    }
  }

  /** Synchronized, so that a signal cannot clean up before the job's id is known. */
  private synchronized String submit(OozieServer server, FileSystem system, Path folder)
      throws IOException {
    String xml = workflow.xml(resourceManager(server.site()), system.getUri().toString());
    hasFolder = FileSystem.mkdirs(system, folder, new FsPermission("700"));
    write(system, new Path(folder, "workflow.xml"), xml);
    for (Map.Entry<String, String> file : workflow.files().entrySet()) {
      write(system, new Path(folder, file.getKey()), file.getValue());
    }
    Configuration job = new Configuration(false);
    job.set("user.name", UserGroupInformation.getCurrentUser().getShortUserName());
    job.set("oozie.wf.application.path", folder.toString());
    job.set("oozie.use.system.libpath", "true");
    job.set(FINDINGS_PROPERTY, new Path(folder, FINDINGS_FILE).toString());
    StringWriter properties = new StringWriter();
    job.writeXml(properties);
    unfinishedJob = server.start(properties.toString());
    return unfinishedJob;
  }

  private Optional<String> resourceManager(OozieSite site) {
    if (resourceManager.isPresent() || site.hasResourceManager()) {
      return resourceManager;
    }
    Configuration yarn = new YarnConfiguration(configuration);
    String id =
        StringUtils.substringBefore(yarn.getTrimmed(YarnConfiguration.RM_HA_IDS, ""), ",").trim();
    String suffix = id.isEmpty() ? "" : "." + id;
    String address =
        yarn.getTrimmed(
            YarnConfiguration.RM_ADDRESS + suffix,
            yarn.getTrimmed(YarnConfiguration.RM_HOSTNAME + suffix, "0.0.0.0")
                + ":"
                + YarnConfiguration.DEFAULT_RM_PORT);
    if (address.startsWith("0.0.0.0:")) {
      throw LadleException.usage(
          "The resource manager is not known here. Set HADOOP_CONF_DIR, or give -jt HOST:PORT.");
    }
    return Optional.of(address);
  }

  /** Returns the job once it has ended. */
  private JsonNode await(OozieServer server, String id) {
    long start = System.nanoTime();
    while (true) {
      JsonNode job = server.job(id);
      String status = job.path("status").asText();
      if (status.matches("SUCCEEDED|KILLED|FAILED")) {
        markFinished();
        return job;
      }
      if (status.equals("SUSPENDED")) {
        throw failure(job, "was suspended");
      }
      if (System.nanoTime() - start > TimeUnit.SECONDS.toNanos(patienceSeconds)) {
        throw failure(
            job,
            "was killed after "
                + patienceSeconds
                + " s. Look for a full YARN queue or a firewall, or raise --timeout");
      }
      try {
        Thread.sleep(POLL_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw failure(job, "was stopped");
      }
    }
  }

  private static List<String> findingsOf(JsonNode job, Path file, FileSystem system)
      throws IOException {
    if (!system.exists(file)) {
      throw failure(job, "failed");
    }
    try (BufferedReader lines =
        new BufferedReader(new InputStreamReader(system.open(file), UTF_8))) {
      return lines.lines().collect(Collectors.toList());
    }
  }

  private static LadleException failure(JsonNode job, String outcome) {
    JsonNode node = MissingNode.getInstance();
    for (JsonNode action : job.path("actions")) {
      node = action.path("name").asText().equals(ProbeWorkflow.NODE) ? action : node;
    }
    return LadleException.usage(
        String.format(
                "Workflow %s %s. %s",
                job.path("id").asText(), outcome, node.path("errorMessage").asText(""))
            .trim());
  }

  private synchronized void markFinished() {
    unfinishedJob = null;
  }

  private synchronized void remove(OozieServer server, FileSystem system, Path folder) {
    try {
      try {
        if (unfinishedJob != null) {
          server.kill(unfinishedJob);
          markFinished();
        }
      } finally {
        hasFolder = hasFolder && !system.delete(folder, true);
      }
    } catch (IOException e) {
      throw LadleException.of("Cannot remove " + folder, e);
    }
  }

  private static void write(FileSystem system, Path file, String text) throws IOException {
    try (OutputStream out = system.create(file)) {
      out.write(text.getBytes(UTF_8));
    }
  }
}
