package io.ladle.sandbox;

import static java.util.stream.Collectors.joining;

import io.ladle.testkit.Machine;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.oozie.client.WorkflowAction;

/** Words the state of a workflow's node. */
record NodeReport(Path containerLogs, Path keptLogs) {
  /** Returns the node's status, unless it is one of Oozie's steps that tell the user nothing. */
  static Optional<String> state(WorkflowAction node) {
    boolean silent =
        switch (node.getStatus()) {
          case PREP, DONE -> true;
          case OK, RUNNING -> node.getType().startsWith(":") && !isKillNode(node);
          default -> false;
        };
    return silent ? Optional.empty() : Optional.of(node.getStatus().name());
  }

  private static boolean isKillNode(WorkflowAction node) {
    return node.getType().equals(":KILL:");
  }

  String describe(WorkflowAction node) throws IOException {
    String name = node.getName() + ": ";
    if (isKillNode(node)) {
      return name + node.getErrorMessage();
    }
    return switch (node.getStatus()) {
      case RUNNING -> name + "RUNNING as " + node.getExternalId();
      case OK ->
          node.getType().equals("switch")
              ? name + "chose " + node.getExternalStatus()
              : name + "OK" + pairs(data(node));
      default -> name + node.getStatus() + error(node) + keepLog(node);
    };
  }

  /** Returns what {@code wf:actionData} has for the node. */
  static Properties data(WorkflowAction node) throws IOException {
    Properties data = new Properties();
    if (node.getData() != null) {
      data.load(new StringReader(node.getData()));
    }
    return data;
  }

  private static String pairs(Properties data) {
    return data.stringPropertyNames().stream()
        .sorted()
        .map(key -> " " + key + "=" + data.getProperty(key))
        .collect(joining());
  }

  private static String error(WorkflowAction node) {
    return node.getErrorMessage() == null
        ? ""
        : " " + node.getErrorCode() + "\n" + node.getErrorMessage();
  }

  /** Copies the launcher's logs, since the sandbox may be deleted before the user reads them. */
  private String keepLog(WorkflowAction node) throws IOException {
    String application = node.getExternalId();
    if (application == null
        || !application.startsWith("application_")
        || !Files.isDirectory(containerLogs.resolve(application))) {
      return "";
    }
    Path source = containerLogs.resolve(application);
    Path kept = Files.createDirectories(keptLogs).resolve(application);
    Machine.deleteTree(kept);
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.toList()) {
        Files.copy(file, kept.resolve(source.relativize(file)));
      }
    }
    return "\nLog: " + kept;
  }
}
