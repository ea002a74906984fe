package io.ladle.cli;

import io.ladle.engine.LadleException;
import io.ladle.engine.Progress;
import io.ladle.engine.Report;
import io.ladle.engine.plan.Login;
import io.ladle.engine.plan.MergePlan;
import io.ladle.engine.state.StateStore;
import io.ladle.engine.transfer.Engine;
import java.io.PrintStream;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.util.ShutdownHookManager;

/** Runs one command line, in a shell or in a launcher. */
public final class Command implements AutoCloseable {
  /** The property that names the workflow node in which the command runs, alike in all its runs. */
  public static final String NODE = "ladle.node";

  /** The property that stands in for {@code --run-id}. */
  public static final String RUN_ID = "ladle.run-id";

  private static final int CLEANUP_SECONDS = 60;

  private final Configuration configuration;
  private final Surroundings surroundings;
  private final Progress progress;
  private final Engine engine;
  private final Secrets secrets = new Secrets();
  private final CountDownLatch closed = new CountDownLatch(1);
  private final boolean isSqoop;
  private boolean verbose;
  private Optional<Arguments> running = Optional.empty();

  /**
   * {@code isSqoop} turns {@code --sqoop-compatible} on, unless the command line says otherwise.
   */
  public Command(Configuration configuration, Surroundings surroundings, boolean isSqoop) {
    this.isSqoop = isSqoop;
    this.configuration = configuration;
    this.surroundings = surroundings;
    progress = new Progress(surroundings.messages()::println);
    engine = new Engine(configuration, progress);
  }

  /** Makes a signal that ends the JVM cancel the command, and wait until it is closed. */
  public void cancelOnShutdown() {
    Runnable hook =
        () -> {
          try {
            if (closed.getCount() > 0 && engine.cancel()) {
              closed.await();
            }
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        };
    // Ahead of the hook that closes the file systems, which the cleanup needs.
    ShutdownHookManager.get()
        .addShutdownHook(
            hook, FileSystem.SHUTDOWN_HOOK_PRIORITY + 1, CLEANUP_SECONDS, TimeUnit.SECONDS);
  }

  /** Prints the command's results or its failure, and returns the report of a transfer. */
  public Optional<Report> run(List<String> commandLine) throws CommandFailure {
    return run(() -> commandLine);
  }

  /** The same, for a command line that may yet turn out to be malformed. */
  public Optional<Report> run(Supplier<List<String>> commandLine) throws CommandFailure {
    try {
      if (surroundings.isSqoopNode()) {
        SqoopProperties.warnOfUnread(configuration, this::warn);
      }
      List<String> words = OptionsFile.expand(commandLine.get(), surroundings);
      words.forEach(word -> Secrets.inUrl(word).forEach(secrets::add));
      return dispatch(words);
    } catch (RuntimeException | OutOfMemoryError | LinkageError e) {
      CommandFailure failure =
          CommandFailure.of(
              e, secrets, remedy -> Remedies.of(remedy, running, surroundings.isWorkflow()));
      PrintStream messages = surroundings.messages();
      if (verbose) {
        messages.print(secrets.hideIn(ExceptionUtils.getStackTrace(e)));
      }
      messages.println(("ladle: " + failure.cause() + "\n" + failure.remedy()).trim());
      throw failure;
    }
  }

  /** Whether this was the tool, directly or as a saved job's. */
  public boolean ran(Tool tool) {
    return running.filter(arguments -> arguments.tool() == tool).isPresent();
  }

  private Optional<Report> dispatch(List<String> words) {
    if (words.isEmpty()) {
      throw LadleException.usage("No tool was named. See ladle help.");
    }
    String first = words.get(0);
    if (first.startsWith("-") && !first.matches("--help|--version")) {
      throw LadleException.usage(
          "The tool's name comes first, as in ladle import. See ladle help.");
    }
    Tool tool = Tool.named(StringUtils.stripStart(first, "-"));
    List<String> rest = words.subList(1, words.size());
    PrintStream out = surroundings.results();
    if (tool == Tool.HELP && rest.isEmpty()) {
      Help.printTools(out);
    } else if (tool == Tool.HELP) {
      Help.printFlags(Tool.named(rest.get(0)), out);
    } else if (rest.contains(Option.HELP.toString())) {
      Help.printFlags(tool, out);
    } else if (tool == Tool.VERSION) {
      Help.printVersion(out);
    } else if (tool == Tool.JOB) {
      return job(rest);
    } else {
      return execute(ArgumentParser.parse(tool, rest, isSqoop, this::warn));
    }
    return Optional.empty();
  }

  private Optional<Report> job(List<String> words) {
    int dashes = words.contains("--") ? words.indexOf("--") : words.size();
    Arguments own = ArgumentParser.parse(Tool.JOB, words.subList(0, dashes), isSqoop, this::warn);
    configure(own);
    List<String> after = words.subList(Math.min(dashes + 1, words.size()), words.size());
    Metastores metastores =
        new Metastores(configuration, surroundings.environment(), engine, secrets);
    return new JobTool(own, configuration, surroundings, metastores, this::warn)
        .run(after)
        .flatMap(this::execute);
  }

  private void configure(Arguments arguments) {
    verbose |= arguments.has(Option.VERBOSE);
    arguments.applyGenericOptions(configuration);
    Optional.ofNullable(surroundings.environment().get("LADLE_STATE_DIR"))
        .ifPresent(path -> configuration.setIfUnset(StateStore.DIRECTORY, path));
  }

  private Optional<Report> execute(Arguments arguments) {
    running = Optional.of(arguments);
    configure(arguments);
    if (arguments.tool() == Tool.STATE) {
      new StateTool(new StateStore(configuration), surroundings.results()).run(arguments);
      return Optional.empty();
    }
    if (arguments.tool() == Tool.INSTALL_OOZIE) {
      InstallTool.run(arguments, configuration, surroundings);
      return Optional.empty();
    }
    if (arguments.tool() == Tool.DOCTOR) {
      new DoctorTool(arguments, configuration, surroundings, secrets).run(engine);
      return Optional.empty();
    }
    if (arguments.tool() == Tool.SCAN) {
      ScanTool.run(arguments, configuration, surroundings, secrets);
      return Optional.empty();
    }
    if (arguments.tool() == Tool.MERGE) {
      MergePlan plan =
          new Plans(arguments, configuration, Optional.empty(), this::warn).mergePlan();
      return transfer(arguments, () -> Collections.singletonList(engine.run(plan)));
    }
    LoginOptions logins = new LoginOptions(arguments, configuration, surroundings);
    Login login = logins.resolve(secrets);
    Plans plans = new Plans(arguments, configuration, logins.resolveHive(secrets), this::warn);
    switch (arguments.tool()) {
      case IMPORT:
        return transfer(
            arguments, () -> engine.run(Collections.singletonList(plans.importPlan(login))));
      case IMPORT_ALL_TABLES:
        return transfer(
            arguments, () -> engine.run(plans.importPlans(login, () -> engine.listTables(login))));
      case EXPORT:
        return transfer(
            arguments, () -> Collections.singletonList(engine.run(plans.exportPlan(login))));
      case CREATE_HIVE_TABLE:
        Report created = engine.createHiveTable(plans.importPlan(login));
        surroundings.results().println(created.hiveTable().orElse(""));
        return Optional.of(created);
      case EVAL:
        try (ResultPrinter table = new ResultPrinter(surroundings.results())) {
          engine
              .evaluate(login, arguments.required(Option.QUERY), table)
              .ifPresent(rows -> countsOf(arguments).println(rows + " row(s) updated."));
        }
        return Optional.empty();
      case LIST_DATABASES:
        engine.listDatabases(login).forEach(surroundings.results()::println);
        return Optional.empty();
      case LIST_TABLES:
        engine.listTables(login).forEach(surroundings.results()::println);
        return Optional.empty();
      default:
        throw new AssertionError(arguments.tool());
    }
  }

  private Optional<Report> transfer(Arguments arguments, Supplier<List<Report>> run) {
    try (TransferLog log =
        new TransferLog(progress, countsOf(arguments), surroundings.messages())) {
      List<Report> reports = run.get();
      log.summarize(reports, arguments);
      return arguments.tool() == Tool.IMPORT_ALL_TABLES && !reports.isEmpty()
          ? Optional.of(Report.ofSiblings(reports))
          : reports.stream().findFirst();
    }
  }

  /** Sqoop logs its counts, so old scripts look for them on stderr. */
  private PrintStream countsOf(Arguments arguments) {
    return arguments.has(Option.SQOOP_COMPATIBLE)
        ? surroundings.messages()
        : surroundings.results();
  }

  private void warn(String warning) {
    surroundings.messages().println("ladle: " + warning);
  }

  @Override
  public void close() {
    closed.countDown();
  }
}
