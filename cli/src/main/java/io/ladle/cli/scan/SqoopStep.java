package io.ladle.cli.scan;

import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/**
 * One use of Sqoop that a scan has found. A variable that is not known stays as {@code ${name}}.
 */
public interface SqoopStep {
  /** Says where it is. */
  String name();

  /** False for an options file, which a command line may add to. */
  boolean isNode();

  /** Sets the properties that its run would have. */
  void configure(Configuration configuration);

  Optional<String> jobProperty(String name);

  /** Empty if it has {@link #arguments} instead. */
  Optional<String> command();

  List<String> arguments();

  /** Reads a file that its run finds in the working directory. {@code role} is for messages. */
  String shippedText(String name, String role);

  boolean isRetried();

  /** Returns the workflow's expressions about it, such as {@code wf:errorCode('load')}. */
  List<String> usesInWorkflow();
}
