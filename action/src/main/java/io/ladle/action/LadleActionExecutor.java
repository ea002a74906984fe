package io.ladle.action;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.oozie.action.ActionExecutorException;
import org.apache.oozie.action.hadoop.CredentialsProperties;
import org.apache.oozie.action.hadoop.JavaActionExecutor;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.util.XmlUtils;
import org.jdom.Element;
import org.jdom.JDOMException;

/** Runs a {@code <ladle>} node in a launcher, which does the whole transfer itself. */
public class LadleActionExecutor extends JavaActionExecutor {
  static final String SHARELIB = "ladle";

  /** Not among the codes that Oozie retries. */
  private static final String NO_RETRY_CODE = "LADLE_NO_RETRY";

  /** Oozie's code for a launcher that failed, which it retries. */
  private static final String DIED_CODE = "JA019";

  /** Past its default of 2 KB, Oozie fails a node whose work is done. */
  private static final int MOST_OUTPUT_BYTES = 64 * 1024;

  private boolean safeToRepeat;

  public LadleActionExecutor() {
    this("ladle");
  }

  LadleActionExecutor(String type) {
    super(type);
  }

  @Override
  protected String getLauncherMain(Configuration launcherConf, Element node) {
    return LauncherContract.MAIN_CLASS;
  }

  @Override
  protected String getDefaultShareLibName(Element node) {
    return SHARELIB;
  }

  @Override
  protected boolean getCaptureOutput(WorkflowAction action) {
    return true;
  }

  /** Seeds the action's configuration, which its job-xml and configuration then override. */
  @Override
  protected Configuration loadHadoopDefaultResources(Context context, Element node) {
    NodeCommandLine commandLine = new NodeCommandLine(node);
    safeToRepeat = commandLine.isSafeToRepeat();
    // Oozie would copy them, with any password, into the launcher's configuration.
    node.removeChildren("arg", node.getNamespace());

    Configuration action = super.loadHadoopDefaultResources(context, node);
    LadleSettings.of(context).forEach(action::set);
    action.setInt("oozie.action.max.output.data", MOST_OUTPUT_BYTES);
    action.set(LauncherContract.FORM, commandLine.form());
    action.set(LauncherContract.APPLICATION, application(context.getWorkflow().getAppPath()));
    return action;
  }

  /** Returns one spelling for the several by which a job can name the same workflow. */
  private static String application(String appPath) {
    return new Path(appPath.trim()).toUri().getPath().replaceFirst("/workflow\\.xml$", "");
  }

  /** Oozie calls this last for the launcher's configuration, after mapping MapReduce's into it. */
  @Override
  public void setLibFilesArchives(Context context, Element node, Path appPath, Configuration conf)
      throws ActionExecutorException {
    super.setLibFilesArchives(context, node, appPath, conf);
    // YARN restarts a launcher that dies, even after its commit. A number that was given for the
    // launcher itself is also there without its prefix.
    if (!safeToRepeat && conf.get("max.attempts") == null) {
      conf.setInt("oozie.launcher.max.attempts", 1);
    }
  }

  @Override
  protected void setCredentialTokens(
      Credentials credentials,
      Configuration actionConf,
      Context context,
      WorkflowAction action,
      Map<String, CredentialsProperties> wanted)
      throws Exception {
    super.setCredentialTokens(credentials, actionConf, context, action, wanted);
    credentials.addSecretKey(new Text(LauncherContract.WORDS), commandLineOf(action).encoded());
    // A rerun of a coordinator's action or of a sub-workflow has a new workflow id, but this tag.
    actionConf.set(
        LauncherContract.RUN,
        getActionYarnTag(LadleSettings.jobProperties(context), context.getWorkflow(), action));
  }

  @Override
  public void check(Context context, WorkflowAction action) throws ActionExecutorException {
    super.check(context, action);
    String message = String.valueOf(action.getErrorMessage());
    if (!FAILED_KILLED.equals(action.getExternalStatus())) {
      return;
    }
    if (message.startsWith(LauncherContract.NO_RETRY)) {
      context.setErrorInfo(NO_RETRY_CODE, message);
    } else if (action.getErrorCode() == null) {
      // Oozie gives a launcher that left no word neither a message nor a retry.
      context.setErrorInfo(
          commandLineOf(action).isSafeToRepeat() ? DIED_CODE : NO_RETRY_CODE,
          "The launcher died or was killed. YARN has its diagnostics and logs, under "
              + action.getExternalId()
              + ".");
    } else if (message.contains("Class " + LauncherContract.MAIN_CLASS + " not found")) {
      context.setErrorInfo(
          action.getErrorCode(),
          "The launcher has no ladle.jar. Set oozie.use.system.libpath=true in the job's"
              + " properties, and check that the sharelib named ladle is installed.");
    }
  }

  private NodeCommandLine commandLineOf(WorkflowAction action) throws ActionExecutorException {
    try {
      return new NodeCommandLine(XmlUtils.parseXml(action.getConf()));
    } catch (JDOMException e) {
      throw convertException(e);
    }
  }
}
