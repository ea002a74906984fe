package io.ladle.action;

import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.action.ActionExecutorException;
import org.apache.oozie.action.hadoop.JavaActionExecutor;
import org.apache.oozie.client.WorkflowAction;
import org.apache.oozie.util.XConfiguration;
import org.apache.oozie.util.XmlUtils;
import org.jdom.Element;
import org.jdom.JDOMException;

/** Runs a {@code <ladle>} node in a launcher, which does the whole transfer itself. */
public final class LadleActionExecutor extends JavaActionExecutor {
  private static final String TYPE = "ladle";

  /** Not among the codes that Oozie retries. */
  private static final String NO_RETRY_CODE = "LADLE_NO_RETRY";

  /** Oozie's code for a launcher that failed, which it retries. */
  private static final String DIED_CODE = "JA019";

  public LadleActionExecutor() {
    super(TYPE);
  }

  @Override
  protected String getLauncherMain(Configuration launcherConf, Element node) {
    return LauncherContract.MAIN_CLASS;
  }

  @Override
  protected String getDefaultShareLibName(Element node) {
    return TYPE;
  }

  @Override
  protected boolean getCaptureOutput(WorkflowAction action) {
    return true;
  }

  @Override
  public Configuration createBaseHadoopConf(Context context, Element node) {
    Configuration base = super.createBaseHadoopConf(context, node);
    // YARN restarts a launcher that dies, even after its commit.
    if (!NodeCommandLine.isSafeToRepeat(node)) {
      base.setInt("oozie.launcher.max.attempts", 1);
    }
    return base;
  }

  /** Seeds the action's configuration, which its job-xml and configuration then override. */
  @Override
  protected Configuration loadHadoopDefaultResources(Context context, Element node) {
    Configuration action = super.loadHadoopDefaultResources(context, node);
    try {
      XConfiguration job = new XConfiguration(new StringReader(context.getWorkflow().getConf()));
      job.getValByRegex("^ladle\\.").forEach(action::set);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    action.set(LauncherContract.COMMAND_LINE, NodeCommandLine.encode(NodeCommandLine.of(node)));
    action.setBoolean(LauncherContract.TYPED_ELEMENTS, NodeCommandLine.step(node).isPresent());
    // A coordinator starts a new workflow for each rerun of one of its actions.
    String parent = String.valueOf(context.getWorkflow().getParentId());
    action.set(
        LauncherContract.RUN, parent.contains("-C@") ? parent : context.getWorkflow().getId());
    action.set(LauncherContract.APPLICATION, application(context.getWorkflow().getAppPath()));
    return action;
  }

  /** Returns one spelling for the several by which a job can name the same workflow. */
  private static String application(String appPath) {
    return new Path(appPath.trim()).toUri().getPath().replaceFirst("/workflow\\.xml$", "");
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
      reportDeath(context, action);
    } else if (message.contains("Class " + LauncherContract.MAIN_CLASS + " not found")) {
      context.setErrorInfo(
          action.getErrorCode(),
          "The launcher has no ladle.jar. Set oozie.use.system.libpath=true in the job's"
              + " properties, and check that the sharelib named ladle is installed.");
    }
  }

  /** Oozie gives a launcher that left no word neither a message nor a retry. */
  private void reportDeath(Context context, WorkflowAction action) throws ActionExecutorException {
    try {
      boolean repeatable = NodeCommandLine.isSafeToRepeat(XmlUtils.parseXml(action.getConf()));
      context.setErrorInfo(
          repeatable ? DIED_CODE : NO_RETRY_CODE,
          "The launcher died or was killed. YARN has its diagnostics and logs, under "
              + action.getExternalId()
              + ".");
    } catch (JDOMException e) {
      throw convertException(e);
    }
  }
}
