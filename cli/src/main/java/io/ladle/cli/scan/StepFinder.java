package io.ladle.cli.scan;

import io.ladle.engine.LadleException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Finds the {@code <sqoop>} nodes under a path, and the options files that none of them uses. */
public final class StepFinder {
  private final Configuration configuration;
  private final Map<String, String> given;
  private final Consumer<String> warnings;

  /** {@code given} are job properties, and {@code warnings} hears of what cannot be read. */
  public StepFinder(
      Configuration configuration, Map<String, String> given, Consumer<String> warnings) {
    this.configuration = configuration;
    this.given = given;
    this.warnings = warnings;
  }

  public List<SqoopStep> find(String path) {
    try {
      return find(new Tree(path, configuration, warnings));
    } catch (IOException e) {
      throw LadleException.of("Cannot read " + path, e);
    }
  }

  private List<SqoopStep> find(Tree tree) throws IOException {
    List<NodeStep> nodes = new ArrayList<>();
    List<Path> optionsFiles = new ArrayList<>();

    for (Path file : tree.files()) {
      try {
        String text = tree.text(file);
        if (text.contains("uri:oozie:sqoop-action:") && file.getName().endsWith(".xml")) {
          nodes.addAll(new Workflow(tree, file, given).steps());
        } else if (OptionsFileStep.looksLikeOne(text)) {
          optionsFiles.add(file);
        }
      } catch (LadleException e) {
        warnings.accept(String.valueOf(e.getMessage()));
      }
    }
    List<SqoopStep> steps = new ArrayList<>(nodes);
    optionsFiles.stream()
        .filter(file -> nodes.stream().noneMatch(node -> node.ships(file)))
        .forEach(file -> steps.add(new OptionsFileStep(tree, file)));
    return steps;
  }
}
