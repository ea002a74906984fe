package io.ladle.launcher;

import io.ladle.cli.Command;
import io.ladle.cli.CommandFailure;
import io.ladle.cli.Surroundings;
import io.ladle.cli.Tool;
import io.ladle.engine.Background;
import io.ladle.engine.Report;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.security.GeneralSecurityException;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.UserGroupInformation;

/** The main class of the launcher of a {@code <ladle>} or {@code <sqoop>} node. */
public final class LadleMain {
  private LadleMain() {}

  /** Oozie takes the exception's message for the node's error message. */
  public static void main(String[] arguments) throws IOException, StepFailure {
    new Background<>(LadleMain::loadTls);
    Configuration configuration = new Configuration();
    configuration.addResource(
        new Path(new File(System.getProperty("oozie.action.conf.xml")).toURI()));
    // Oozie has opened them with the launcher's settings, and the cache would hand those out.
    FileSystem.closeAllForUGI(UserGroupInformation.getCurrentUser());
    Node node = new Node(configuration, arguments);
    if (!node.isSqoop()) {
      run(node, configuration);
      return;
    }
    configuration.addResource("sqoop-site.xml");
    System.out.println(">>> Invoking Sqoop command line now >>>\n");
    try {
      run(node, configuration);
    } finally {
      // Hue shows a job as running until it reads this.
      System.out.println("\n<<< Invocation of Sqoop command completed <<<\n");
    }
  }

  /** A launcher has no class archive, and its login would load these classes one after another. */
  private static boolean loadTls() throws IOException {
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, new TrustManager[0], null);
      SSLEngine unconnected = context.createSSLEngine();
      unconnected.setUseClientMode(true);
      unconnected.beginHandshake();
      return true;
    } catch (GeneralSecurityException e) {
      return false;
    }
  }

  private static void run(Node node, Configuration configuration) throws IOException, StepFailure {
    // Never closed: Oozie goes on writing to the streams below.
    PrintStream log = new PrintStream(new ShortLog(System.out, System.err), true, "UTF-8");
    Surroundings surroundings =
        node.isSqoop() ? Surroundings.sqoopNode(log) : Surroundings.ladleNode(log);
    try (Command command = new Command(configuration, surroundings, node.isSqoop())) {
      command.cancelOnShutdown();
      Optional<Report> report = command.run(node::commandLine);
      Results.writeCounters(report, command.ran(Tool.EXPORT));
      if (report.isPresent() && node.hasLadlesExecutor()) {
        Results.writeActionData(report.get());
      }
    } catch (CommandFailure failure) {
      if (failure.mayHaveChangedData() && !node.hasLadlesExecutor()) {
        // The stock executor retries whatever is thrown, and no exit status.
        System.exit(failure.exitStatus());
      }
      throw new StepFailure(failure, node.hasTypedElements());
    }
  }
}
