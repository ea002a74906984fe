package io.ladle.action;

import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.oozie.action.ActionExecutor;
import org.apache.oozie.action.ActionExecutorException;
import org.apache.oozie.action.hadoop.SqoopActionExecutor;
import org.apache.oozie.client.WorkflowAction;
import org.jdom.Element;

/** Takes over the type {@code sqoop}: its nodes run on Ladle, unless a job asks for Sqoop. */
public final class SqoopNodeExecutor extends SqoopActionExecutor {
  private static final String CHOICE = "ladle.sqoop-action";

  @Override
  public void start(Context context, WorkflowAction action) throws ActionExecutorException {
    String choice = LadleSettings.of(context).getOrDefault(CHOICE, "ladle").trim();
    if (!choice.matches("(?i)ladle|stock")) {
      throw new ActionExecutorException(
          ActionExecutorException.ErrorType.ERROR,
          "LADLE_SETTING",
          "{0} is either ladle or stock, and not {1}.",
          CHOICE,
          choice);
    }
    // A check is not given the job's properties.
    context.setVar(CHOICE, choice);
    executor(context).start(context, action);
  }

  @Override
  public void check(Context context, WorkflowAction action) throws ActionExecutorException {
    executor(context).check(context, action);
  }

  @Override
  public void end(Context context, WorkflowAction action) throws ActionExecutorException {
    executor(context).end(context, action);
  }

  /** A node with no choice was started before this executor was installed. */
  private static ActionExecutor executor(Context context) {
    return "ladle".equalsIgnoreCase(context.getVar(CHOICE))
        ? new OnLadle()
        : new SqoopActionExecutor();
  }

  /** Differs from a {@code <ladle>} node in that its workflow knows nothing of Ladle's sharelib. */
  private static final class OnLadle extends LadleActionExecutor {
    OnLadle() {
      super("sqoop");
    }

    @Override
    protected String[] getShareLibNames(Context context, Element node, Configuration conf) {
      return Stream.of(super.getShareLibNames(context, node, conf))
          .filter(name -> !name.trim().matches("sqoop|" + SHARELIB))
          .toArray(String[]::new);
    }

    /** Also serves a workflow that brings Sqoop in its own lib folder, and so uses no sharelib. */
    @Override
    public void setLibFilesArchives(Context context, Element node, Path appPath, Configuration conf)
        throws ActionExecutorException {
      super.setLibFilesArchives(context, node, appPath, conf);
      addShareLib(conf, new String[] {SHARELIB});
    }
  }
}
