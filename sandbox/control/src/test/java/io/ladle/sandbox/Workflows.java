package io.ladle.sandbox;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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

  static final String LOGIN_FLAGS =
      "--connect ${jdbcUrl} --username ${dbUser} --password-file ${passwordFile}";

  private Workflows() {}

  static String sqoopNode(String schema, String elements) {
    return """
        <sqoop xmlns='uri:oozie:sqoop-action:%s'>
          <job-tracker>${jobTracker}</job-tracker><name-node>${nameNode}</name-node>%s
        </sqoop>"""
        .formatted(schema, elements);
  }

  /** Returns a workflow whose node {@code step} imports with these elements. */
  static String importing(String elements) {
    return ladle("import", elements);
  }

  static String ladle(String tool, String elements) {
    return oneStep(ladleNode(tool, elements));
  }

  static String ladleNode(String tool, String elements) {
    return "<ladle xmlns='uri:oozie:ladle-action:1.0'><%1$s>%2$s</%1$s></ladle>"
        .formatted(tool, elements);
  }

  /** Returns a workflow of one node, {@code step}; node {@code fail} has its error message. */
  static String oneStep(String action) {
    return workflow("step", action("step", action, "end"));
  }

  /** Returns a workflow whose nodes {@code n0}, {@code n1}, ... run these actions. */
  static String inTurn(List<String> actions) {
    return workflow(
        "n0",
        IntStream.range(0, actions.size())
            .mapToObj(
                i ->
                    action("n" + i, actions.get(i), i + 1 < actions.size() ? "n" + (i + 1) : "end"))
            .collect(Collectors.joining()));
  }

  private static String action(String name, String action, String next) {
    return "<action name='%s'>%s<ok to='%s'/><error to='fail'/></action>"
        .formatted(name, action, next);
  }

  private static String workflow(String first, String nodes) {
    return """
        <workflow-app xmlns="uri:oozie:workflow:1.0" name="one-step">
          <global>
            <job-tracker>${jobTracker}</job-tracker>
            <name-node>${nameNode}</name-node>
          </global>
          <start to="%s"/>
          %s
          <kill name="fail"><message>${wf:errorMessage(wf:lastErrorNode())}</message></kill>
          <end name="end"/>
        </workflow-app>
        """
        .formatted(first, nodes);
  }

  static WorkflowAction node(WorkflowJob job, String name) {
    return job.getActions().stream()
        .filter(node -> node.getName().equals(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError(name + " did not run: " + job.getActions()));
  }
}
