package io.ladle.sandbox;

import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.client.WorkflowJob;

/** Small workflows for the tests. */
final class Workflows {
  static final String LOGIN =
      """
      <connect>${jdbcUrl}</connect>
      <username>${dbUser}</username>
      <password-file>${passwordFile}</password-file>
      """;

  private Workflows() {}

  /** Returns a workflow whose node {@code step} imports with these elements. */
  static String importing(String elements) {
    return ladle("import", elements);
  }

  static String ladle(String tool, String elements) {
    return oneStep(
        "<ladle xmlns='uri:oozie:ladle-action:1.0'><%1$s>%2$s</%1$s></ladle>"
            .formatted(tool, elements));
  }

  /** Returns a workflow of one node, {@code step}; node {@code fail} has its error message. */
  static String oneStep(String action) {
    return """
        <workflow-app xmlns="uri:oozie:workflow:1.0" name="one-step">
          <global>
            <job-tracker>${jobTracker}</job-tracker>
            <name-node>${nameNode}</name-node>
          </global>
          <start to="step"/>
          <action name="step">%s<ok to="end"/><error to="fail"/></action>
          <kill name="fail"><message>${wf:errorMessage('step')}</message></kill>
          <end name="end"/>
        </workflow-app>
        """
        .formatted(action);
  }

  static WorkflowAction node(WorkflowJob job, String name) {
    return job.getActions().stream()
        .filter(node -> node.getName().equals(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError(name + " did not run: " + job.getActions()));
  }
}
