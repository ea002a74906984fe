package io.ladle.cli.scan;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** An options file that no node uses. */
final class OptionsFileStep implements SqoopStep {
  private final Tree tree;
  private final Path file;

  OptionsFileStep(Tree tree, Path file) {
    this.tree = tree;
    this.file = file;
  }

  /** It starts with one of Sqoop's tools and a flag, or with a connection. */
  static boolean looksLikeOne(String text) {
    String tool = "(?:import|export|eval|merge|job|codegen|create-hive-table|list)[a-z-]*+";
    String words = text.replaceAll("(?m)^\\s*+#.*", "").trim();
    return words.matches(
        "(?s)(?:" + tool + "[ \\t\\r]*+\\n\\s*+(?:--?\\w[\\w-]*+)|--connect)\\s.*");
  }

  @Override
  public String name() {
    return tree.nameOf(file);
  }

  @Override
  public boolean isNode() {
    return false;
  }

  @Override
  public void configure(Configuration configuration) {}

  @Override
  public Optional<String> jobProperty(String name) {
    return Optional.empty();
  }

  @Override
  public Optional<String> command() {
    return Optional.empty();
  }

  @Override
  public List<String> arguments() {
    return Arrays.asList("--options-file", name());
  }

  @Override
  public String shippedText(String name, String role) {
    return tree.text(name.equals(name()) ? file : new Path(file.getParent(), name));
  }

  @Override
  public boolean isRetried() {
    return false;
  }

  @Override
  public List<String> usesInWorkflow() {
    return Collections.emptyList();
  }
}
