package io.ladle.sandbox;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import org.apache.oozie.client.CoordinatorAction;
import org.apache.oozie.client.CoordinatorJob;
import org.apache.oozie.client.OozieClient;
import org.apache.oozie.client.OozieClientException;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;
import org.jspecify.annotations.Nullable;

/** One run of a workflow or a coordinator, followed to its end. */
final class Job {
  /** SUSPENDED is among them, because nobody is there to resume the job. */
  private static final Set<String> LAST_STATES =
      Set.of("SUCCEEDED", "FAILED", "KILLED", "DONEWITHERROR", "SUSPENDED", "SUSPENDEDWITHERROR");

  private final Sandbox sandbox;
  private final OozieClient oozie;
  private final NodeReport nodes;
  private final boolean coordinator;
  private final String id;
  private final Map<String, String> shown = new HashMap<>();
  private volatile boolean ended;

  Job(Checkout checkout, Sandbox sandbox, Application application)
      throws IOException, InterruptedException {
    this.sandbox = sandbox;
    this.oozie = sandbox.oozie();
    this.nodes = new NodeReport(sandbox.containerLogs(), checkout.state().resolve("failed"));
    this.coordinator = application.isCoordinator();
    Properties properties = application.upload(sandbox);
    try {
      id = oozie.run(properties);
    } catch (OozieClientException e) {
      throw new SandboxException("Oozie refused the job: " + e.getMessage());
    }
    Progress.say("Submitted " + id);
  }

  String id() {
    return id;
  }

  /** Shows each change until the job ends, and returns its last status. */
  String await() throws IOException, InterruptedException, OozieClientException {
    while (true) {
      if (!sandbox.isRunning()) {
        throw new SandboxException("A server of the sandbox stopped while " + id + " ran.");
      }
      String status = coordinator ? showCoordinator() : showWorkflow(id, "");
      if (LAST_STATES.contains(status)) {
        ended = !status.startsWith("SUSPENDED");
        return status;
      }
      Thread.sleep(250);
    }
  }

  /** Kills the job unless it has ended, so that it does not go on in a sandbox that stays up. */
  void abandon() {
    if (ended) {
      return;
    }
    try {
      oozie.kill(id);
      Progress.say("Killed " + id);
    } catch (OozieClientException e) {
      Progress.say("Cannot kill " + id + ": " + e.getMessage());
    }
  }

  private String showCoordinator() throws IOException, OozieClientException {
    CoordinatorJob job = oozie.getCoordJobInfo(id);
    for (CoordinatorAction action : job.getActions()) {
      String label = "@" + action.getActionNumber() + " ";
      String state = action.getStatus().name();
      // Once its last status has been shown, an action's workflow has nothing new.
      boolean settled = LAST_STATES.contains(state) && state.equals(shown.get(action.getId()));
      if (action.getExternalId() != null && !settled) {
        showWorkflow(action.getExternalId(), label);
      }
      if (changed(action.getId(), state)) {
        String waitingFor = state.equals("WAITING") ? action.getMissingDependencies() : null;
        Progress.say(
            label
                + action.getNominalTime().toInstant()
                + " "
                + state
                + detail(" for ", waitingFor)
                + detail(": ", action.getErrorMessage()));
      }
    }
    return job.getStatus().name();
  }

  private String showWorkflow(String workflow, String label)
      throws IOException, OozieClientException {
    WorkflowJob job = oozie.getJobInfo(workflow);
    for (WorkflowAction node : job.getActions()) {
      Optional<String> state = NodeReport.state(node);
      if (state.isPresent() && changed(node.getId(), state.get())) {
        Progress.say(label + nodes.describe(node));
      }
    }
    return job.getStatus().name();
  }

  private boolean changed(String key, String state) {
    return !state.equals(shown.put(key, state));
  }

  private static String detail(String lead, @Nullable String text) {
    return text == null || text.isEmpty() ? "" : lead + text;
  }
}
